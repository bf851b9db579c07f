<launch>
  <!-- Records the camera, the labels, and the poses with their map. Run labeller_node in another terminal. -->
  <arg name="bag" description="The folder to record into. It must not exist yet."/>
  <arg name="image" description="The camera topic. A compressed one makes a far smaller bag."/>
  <arg name="namespace" default="" description="The robot's namespace."/>
  <arg name="use_sim_time" default="false" description="Whether to record by /clock."/>

  <!-- A pattern, because the way to list topics differs between distros. -->
  <let name="topics" value="^/?($(var namespace)/)?($(var image)|place_label|amcl_pose|tf|tf_static|map)\$"/>

  <executable cmd="ros2 bag record --output $(var bag) --regex $(var topics)"
              name="record" output="screen" unless="$(var use_sim_time)"/>
  <executable cmd="ros2 bag record --output $(var bag) --regex $(var topics) --use-sim-time"
              name="record" output="screen" if="$(var use_sim_time)"/>
</launch>
