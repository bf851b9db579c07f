# For a small computer: five answers a second, whatever the camera's rate. recognizer.yaml explains the rest.
# A skipped frame is not decoded, but it is still received: a compressed or low-resolution topic saves more.
/**:
  ros__parameters:
    max_rate_hz: 5.0
