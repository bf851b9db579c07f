<launch>
  <arg name="rules" default="" description="The table of rules per place. Left out, params_file decides."/>
  <arg name="localize_at_start" default="" description="true or false. Left out, params_file decides."/>
  <arg name="namespace" default="" description="The robot's namespace: that of the recogniser and of Nav2."/>
  <arg name="params_file" default="$(find-pkg-share scene_place_recognition)/config/navigation.yaml"
       description="Parameters. An argument that is given overrides them."/>
  <arg name="use_sim_time" default="" description="true or false. Left out, params_file decides."/>

  <!-- An argument that was left out must not override params_file. Its empty value makes the lookup
       `if_empty:VALUE` succeed, and the prefix turns the parameter into one that no node reads. -->
  <let name="if_empty:" value="unused_"/>

  <node pkg="scene_place_recognition" exec="navigation_node" name="place_navigation" namespace="$(var namespace)"
        output="screen" respawn="true" respawn_delay="2.0">
    <param from="$(var params_file)"/>
    <param name="$(var 'if_empty:$(var rules)' '')rules" value="$(var rules)" type="str"/>
    <param name="$(var 'if_empty:$(var localize_at_start)' '')localize_at_start" value="$(var localize_at_start)"/>
    <param name="$(var 'if_empty:$(var use_sim_time)' '')use_sim_time" value="$(var use_sim_time)"/>
  </node>
</launch>
