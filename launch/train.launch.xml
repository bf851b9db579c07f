<launch>
  <arg name="bag" default="" description="The recording. For several, list `recordings` in params_file."/>
  <arg name="model" default="" description="The model file to write."/>
  <arg name="labels" default="" description="A labels file, if the bag has no place_label topic."/>
  <arg name="image" default="" description="The camera topic, if the bag has several."/>
  <arg name="preset" default="" description="The named set of settings to start from."/>
  <arg name="namespace" default="" description="The robot's namespace."/>
  <arg name="params_file" default="$(find-pkg-share scene_place_recognition)/config/model_builder.yaml"
       description="Parameters. An argument that is given overrides them."/>

  <!-- Keeps arguments that were left out from overriding params_file; see recognize.launch.xml. -->
  <let name="if_empty:" value="unused_"/>

  <node pkg="scene_place_recognition" exec="model_builder_node" namespace="$(var namespace)" output="screen">
    <param from="$(var params_file)"/>
    <param name="$(var 'if_empty:$(var bag)' '')recordings" value="$(var bag)" type="str"/>
    <param name="$(var 'if_empty:$(var model)' '')model" value="$(var model)" type="str"/>
    <param name="$(var 'if_empty:$(var labels)' '')labels" value="$(var labels)" type="str"/>
    <param name="$(var 'if_empty:$(var image)' '')topic" value="$(var image)" type="str"/>
    <param name="$(var 'if_empty:$(var preset)' '')preset" value="$(var preset)" type="str"/>
  </node>
</launch>
