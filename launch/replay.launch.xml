<launch>
  <!-- Plays only the camera and the clock, so that a bag's /cmd_vel and /tf cannot reach a live robot. -->
  <arg name="bag" description="The recording to play."/>
  <arg name="model" default="" description="The model file. Leave it out if params_file names one."/>
  <arg name="image" default="" description="The camera topic, if the bag has several."/>
  <arg name="rate" default="1.0" description="The multiple of real time."/>
  <arg name="namespace" default="" description="The recogniser's namespace."/>
  <arg name="params_file" default="$(find-pkg-share scene_place_recognition)/config/recognizer.yaml"
       description="The recogniser's parameters."/>
  <arg name="use_sim_time" default="true" description="Whether the recogniser follows the played /clock."/>

  <executable name="play" output="screen"
              cmd="$(exec-in-pkg places scene_place_recognition) play $(var bag) --topic=$(var image)
                   --to=$(var namespace)/replay/image --rate=$(var rate) --wait=30"/>

  <group>
    <include file="$(dirname)/recognize.launch.xml">
      <arg name="image" value="replay/image"/>
    </include>
  </group>
</launch>
