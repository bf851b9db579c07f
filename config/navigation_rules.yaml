# Rules per place, for navigation_node. Copy this file, put in your own places, and pass it as rules:=.
# This is no safety function: the recogniser can be late or wrong.
#
# speed_limit  a percentage of the controller's top speed: above 0%, and up to 100%
# controller   a name from controller_plugins in your Nav2 parameters
# planner      a name from planner_plugins

# For whatever a place's row leaves out, and for places that have no row.
# Without a speed_limit here, those take the lowest one in the table.
default:
  speed_limit: 70%
  controller: FollowPath
  planner: GridBased

corridor:
  speed_limit: 100%

kitchen:
  speed_limit: 30%
  # controller: Careful

# Short for a row with only a speed_limit.
lab: 50%

# While the place is unknown, or the recogniser is dead, the lowest speed_limit in the table holds: here 30%.
# This row can lower it further, and name a controller and a planner.
# unknown:
#   speed_limit: 20%
