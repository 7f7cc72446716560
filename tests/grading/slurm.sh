#!/usr/bin/env bash
# slurm.sh BUILD_FOLDER: wb job and wb grade --slurm, on a private one-node Slurm at 127.0.0.1.
# shellcheck source=tests/grading/made_up_class.sh
source "$(dirname "$0")/made_up_class.sh"

PATH=$PATH:/usr/sbin
for program in slurmctld slurmd sbatch; do
  command -v $program >/dev/null || skip "$program is not installed"
done
((EUID == 0)) || skip "Slurm's daemons need root"
need_sandbox --sandbox auto

state=$(mktemp -d) # Slurm's files can have no space in their path
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$work" "$state"' EXIT
port=$((20000 + $$ % 5000 * 2))
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SlurmUser=root
StateSaveLocation=$state
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=teaching Nodes=localhost Default=YES State=UP
END

# Without authentication, the daemons must be out of the network's reach. They listen at the
# address of the host's name, so they get a name of their own.
unshare --uts true || skip "the daemons cannot have a host name of their own"
for daemon in slurmctld slurmd; do
  unshare --uts sh -c "hostname localhost && exec $daemon -D" >"$state/$daemon.log" 2>&1 &
  daemons+=($!)
done
for _ in {1..60}; do
  if [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; then break; fi
  sleep 1
done
[[ $(sinfo --noheader --format=%T) == idle ]] || fail "Slurm does not start: $(cat "$state"/*.log)"
for listening in $port $((port + 1)); do
  holds /proc/net/tcp " 0100007F:$(printf %04X "$listening") 00000000:0000 0A"
done

resources=(--partition teaching --cpus 1 --mem 1500M --time 0:30:00)
expect 0 'Submitted batch job' "$wb" job "${resources[@]}" --wait -- check min_max --on sim --step 1_
holds wb-check-1.out 'passed, 0 failed'
expect 2 'Submitted batch job' "$wb" job --wait -- check no_such_lab
expect 1 'nvalid partition' "$wb" job --partition elsewhere -- list

student class/GROUP_01_a 1
student class/GROUP_02_b
student class/GROUP_03_c
cp "$lab/wrong/1_atomic/starts_from_zero.cu" "$files/1_atomic.cu"
grade=("$wb" grade min_max class --on sim --step 1_)

# Tasks that fail leave rows without marks, and the same command then fills them in.
expect 1 'no marks yet' "${grade[@]}" --slurm --tasks 1 --memory-limit 16
holds marks.csv '^GROUP_01_a,,,.*not graded yet'
expect 0 '3 to grade, in 2 tasks.*3 graded' "${grade[@]}" --slurm --tasks 2 "${resources[@]}"
holds marks.csv '^GROUP_01_a,15,15,'
[[ $(grep -l '^\[1/' marks.grading/slurm-*.out | wc -l) == 2 ]] || fail "both tasks should have graded"

expect 0 '3 graded' "${grade[@]}" --out here.csv --seed "$(<marks.grading/seed)"
diff marks.csv here.csv
diff -r marks.feedback here.feedback
