<?xml version="1.0" encoding="UTF-8"?>
<!--
  A Fast DDS profile for the process that PUBLISHES raw images: the camera driver, not the recogniser.

  Fast DDS's shared-memory segment is 512 kB, less than one 640x480 colour frame, so a best-effort publisher
  overwrites the start of a frame with its end. Before starting the driver:

    export FASTRTPS_DEFAULT_PROFILES_FILE=/path/to/fastdds_large_images.xml   # Humble, Jazzy
    export FASTDDS_DEFAULT_PROFILES_FILE=/path/to/fastdds_large_images.xml    # Kilted and later

  If the variable already names a file, keep that file. Copy the two transport_descriptor elements into its
  transport_descriptors, and userTransports and useBuiltinTransports into the rtps of its default participant.
-->
<dds xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <profiles>
    <transport_descriptors>
      <transport_descriptor>
        <transport_id>large_shared_memory</transport_id>
        <type>SHM</type>
        <segment_size>33554432</segment_size> <!-- 32 MB: five 1080p colour frames -->
      </transport_descriptor>
      <transport_descriptor>
        <transport_id>udp</transport_id>
        <type>UDPv4</type>
      </transport_descriptor>
    </transport_descriptors>
    <participant profile_name="large_images" is_default_profile="true">
      <rtps>
        <userTransports>
          <transport_id>large_shared_memory</transport_id>
          <transport_id>udp</transport_id>
        </userTransports>
        <useBuiltinTransports>false</useBuiltinTransports>
      </rtps>
    </participant>
  </profiles>
</dds>
