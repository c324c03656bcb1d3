# shellcheck shell=bash
# A one-node Slurm that listens on loopback only, and keeps everything in one folder.

daemons=()

# await SECONDS WHAT COMMAND... retries the command until it succeeds.
await() {
	local deadline=$((SECONDS + $1))
	until "${@:3}"; do
		if ((SECONDS > deadline)); then
			echo "FAIL: waited $1 s for $2" >&2
			return 1
		fi
		sleep 0.1
	done
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { local jobs && jobs=$(squeue --noheader) && [[ -z $jobs ]]; }

# start_slurm FOLDER
start_slurm() {
	local state=$1 host user port
	host=$(hostname -s) user=$(id -un)
	# The daemons bind to whatever the host's name resolves to.
	if ! getent ahostsv4 "$(hostname)" | awk '$1 !~ /^127\./ { other = 1 } END { exit other || !NR }'; then
		echo "the name $(hostname) must resolve to a loopback address" >&2
		return 1
	fi
	until port=$((20000 + RANDOM % 10000)) && [[ -z $(ss -Hltn "sport = :$port or sport = :$((port + 1))") ]]; do :; done

	mkdir "$state" "$state/controller" "$state/node"
	# Nothing meant for a real cluster may reach these clients.
	unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SINFO_@}" "${!SCONTROL_@}"
	export SLURM_CONF=$state/slurm.conf
	cat >"$SLURM_CONF" <<END
ClusterName=fastsolve
SlurmctldHost=$host
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$user
SlurmdUser=$user
# A requeued job waits for cred_expire seconds.
AuthInfo=socket=$state/munge.socket,cred_expire=5
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=4001
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host CPUs=2 RealMemory=16384
PartitionName=test Nodes=$host Default=YES
END
	(umask 077 && head -c 128 /dev/urandom >"$state/munge.key")
	munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" \
		--pid-file="$state/munge.pid" --seed-file="$state/munge.seed" 2>"$state/munged.log" &
	daemons+=($!)
	await 30 munged test -S "$state/munge.socket"
	slurmctld -D >"$state/slurmctld.log" 2>&1 &
	daemons+=($!)
	slurmd -D >"$state/slurmd.log" 2>&1 &
	daemons+=($!)
	await 60 'the node' node_is_idle
	ss -Hltn "sport = :$port or sport = :$((port + 1))" | awk '$4 ~ /^127\./ { n++ } END { exit n != 2 || NR != 2 }'
}

stop_slurm() {
	local i
	if ((${#daemons[@]} == 3)); then
		{ scancel --partition=test && await 40 'the jobs to end' queue_is_empty; } || true
	fi
	for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
		kill "${daemons[i]}" 2>/dev/null || true
		wait "${daemons[i]}" || true
	done
}
