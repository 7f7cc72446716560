#!/usr/bin/env bash
# benchmark.sh BUILD_FOLDER [COUNT]: grades COUNT (200) min_max submissions on two cores.
# All differ, and all four steps of each are right, so every one is compiled and run on every case.
# shellcheck source=tests/grading/made_up_class.sh
source "$(dirname "$0")/made_up_class.sh"

count=${2:-200}
for ((group = 1; group <= count; ++group)); do
  student "class/GROUP_${group}_id" 1 2 3 4
  for file in "$files"/*.cu; do echo "int group_number = $group;" >>"$file"; done
  pack "class/GROUP_${group}_id" tar.gz
done
"$wb" grade min_max --prepare --on sim

TIMEFORMAT="$count submissions: %R s elapsed, %U s user and %S s system processor time"
time {
  taskset -c 0,1 "$wb" grade min_max class --on sim >log &
  while peak=$(grep -s VmHWM "/proc/$!/status"); do
    last_peak=${peak#*:}
    sleep 1
  done
  wait $!
}
echo "the grader's own peak memory: ${last_peak//[[:space:]]/}"
[[ $(grep -c ',85,85,' marks.csv) == "$count" ]] || fail "not all have full marks: $(cat log)"
