#!/usr/bin/env bash
# machines.sh BUILD_FOLDER SCENARIO: the sandbox on machines unlike this one, played by stand-ins.
# shellcheck disable=SC2016 # the scripts in quotes are for the shell inside
# shellcheck source=tests/grading/made_up_class.sh
source "$(dirname "$0")/made_up_class.sh"

in_a_cell=$WB_BUILD_DIR/tests/grading/in_a_cell

need_mounts() { unshare --mount true || skip "a namespace of mounts needs root"; }

# with_file PATH TEXT COMMAND...: runs the command where that file exists, in /etc or under /proc.
with_file() {
  unshare --mount bash -ec '
    folder=${1%/*}
    mkdir -p view && mount -t tmpfs none view
    if [[ $folder == /etc ]]; then cp -a /etc/. view; fi
    echo "$2" >"view/${1##*/}"
    mount --bind view "$folder"
    exec "${@:3}"' - "$@"
}

one_program_has_a_gpu_at_a_time() {
  local card=card-$$ hold='touch "$1/held"; while [ -e "$1/keep" ]; do sleep 0.1; done; rm "$1/held"'
  touch keep
  "$in_a_cell" none "$card" sh -c "$hold" - "$work" &
  local holder=$!
  until [[ -e held ]]; do
    kill -0 $holder || fail "the first program did not start"
    sleep 0.1
  done

  # The same card, under another number and from another folder, has to wait.
  mkdir elsewhere
  CUDA_VISIBLE_DEVICES=3 TMPDIR=$work/elsewhere "$in_a_cell" none "$card" test ! -e "$work/held" &
  local second=$!
  expect 0 '' timeout 300 "$in_a_cell" none "another-$card" sh -c 'sleep 1; test -e "$1/held"' - "$work"
  rm keep
  wait $holder
  wait $second || fail "two programs had one GPU at once"
}

debians_nvcc_finds_its_profile() {
  need_mounts
  "$in_a_cell" bubblewrap none true || skip "bubblewrap does not work here"
  local mode
  for mode in bubblewrap user; do
    expect 0 '^TOP = /usr$' with_file /etc/nvcc.profile 'TOP = /usr' \
      "$in_a_cell" $mode none cat /etc/nvcc.profile
  done
}

apparmor_is_named_with_the_way_on() {
  need_mounts
  mkdir refused
  printf '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1\n' >refused/bwrap
  chmod 755 . refused refused/bwrap
  local setting=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
  PATH=$work/refused:$PATH
  expect 2 'uid map.*AppArmor.*userns.*apparmor_parser' with_file $setting 1 "$in_a_cell" auto none true
  expect 2 'uid map.*Install bubblewrap' with_file $setting 0 "$in_a_cell" auto none true
}

"$2"
