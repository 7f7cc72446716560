wb_add_lab(device_query
  TITLE "What a GPU is made of, how fast it can be, and which launches it takes"
  SOURCES installed_devices.cpp
  STEP 1_properties.cu MARKS 30
  STEP 2_peaks.cpp MARKS 30
  STEP 3_launch_shape.cpp MARKS 40)
