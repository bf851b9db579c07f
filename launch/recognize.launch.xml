<launch>
  <arg name="model" default="" description="The model file. Leave it out if params_file names one."/>
  <arg name="image" default="image" description="The camera topic, raw or compressed."/>
  <arg name="namespace" default="" description="The robot's namespace."/>
  <arg name="node_name" default="place_recognizer" description="Change it to run two in one namespace."/>
  <arg name="params_file" default="$(find-pkg-share scene_place_recognition)/config/recognizer.yaml"
       description="Parameters. An argument that is given overrides them."/>
  <arg name="use_sim_time" default="" description="true or false. Left out, params_file decides."/>

  <!-- An argument that was left out must not override params_file. Its empty value makes the lookup
       `if_empty:VALUE` succeed, and the prefix turns the parameter into one that no node reads. -->
  <let name="if_empty:" value="unused_"/>

  <node pkg="scene_place_recognition" exec="recognizer_node" name="$(var node_name)" namespace="$(var namespace)"
        output="screen" respawn="true" respawn_delay="2.0">
    <remap from="image" to="$(var image)"/>
    <param from="$(var params_file)"/>
    <param name="$(var 'if_empty:$(var model)' '')model" value="$(var model)" type="str"/>
    <param name="$(var 'if_empty:$(var use_sim_time)' '')use_sim_time" value="$(var use_sim_time)"/>
  </node>
</launch>
