#!/usr/bin/env bash
# Usage: test.sh FASTSOLVE
# Runs fastsolve-slurm on a Slurm of its own, and the GNU parallel line of docs/clusters.md.
set -euo pipefail
PATH=$PATH:/usr/sbin
here=$(dirname "$(realpath "$0")")
# shellcheck source=cluster/loopback-slurm.sh
source "$here/loopback-slurm.sh"

for program in munged slurmctld slurmd sbatch parallel ss; do
	if ! command -v $program >/dev/null; then
		echo "$program is missing; on Debian, install munge slurmctld slurmd slurm-client parallel iproute2" >&2
		exit 1
	fi
done

temporary=$(mktemp -d)
clean_up() {
	local status=$?
	stop_slurm
	if ((status == 0)); then rm -rf "$temporary"; else echo "FAIL: the logs are in $temporary" >&2; fi
}
trap clean_up EXIT
trap 'exit 130' INT TERM
chmod 755 "$temporary" # munged insists that all can reach its socket

# Every path has this in it. A shell that took it for code would make a file named "expanded".
# shellcheck disable=SC2016
awkward='a b;$(touch expanded)`touch expanded` "'\''*%j,&'
mkdir -p "$temporary/$awkward/bin"
cp "$1" "$temporary/$awkward/bin/fastsolve"
cd "$temporary/$awkward"
export PATH=$PWD/bin:$PATH FASTSOLVE_CACHE="tables $awkward"

# Without tables this board takes seconds, which leaves time to kill its job.
hard='11 13 7 12 3 0 2 8 14 15 1 9 10 6 5 4'
slow=(--heuristic manhattan)
echo "$hard" >"board $awkward"
printf '%s\n' '8 6 7 2 5 4 3 0 1' 413569728 '2 1 3 4 5 6 7 8 0' '2 4 11 15 10 12 3 8 1 5 14 0 13 9 7 6' >easy.in
cat "board $awkward" easy.in >"cases $awkward"
fastsolve "${slow[@]}" "cases $awkward" >cases.want
head -n 1 cases.want >board.want

ended() { [[ -e $1/answers || -e $1/failed ]]; }

# expect FOLDER FILE WHAT
expect() {
	await 300 "$1 to end" ended "$1"
	diff "$2" "$1/answers"
	await 60 'the queue to empty' queue_is_empty
	echo "ok: $3"
}

# searching FOLDER waits until share 0 has saved a part of its last iteration, and sets job to it.
searching() {
	await 300 'a search in progress' grep -qs '"lower_bound":56,"done"' "$1/checkpoints/0"
	job=$(squeue --noheader --name=fastsolve-share --states=running --format=%i | grep '_0$')
}

# resumed FOLDER ROUND checks that share 0 was requeued, and never went back to a lower bound.
resumed() {
	grep -q "share $2/0 starts, after 1 restarts" "$1/logs/$2-0.log"
	grep '"case":1,' "$1/checkpoints/0" | grep -o '"lower_bound":[0-9]*' | sort -c -t: -k2,2n
}

start_slurm "$temporary/slurm"
echo "ok: $(sinfo --version) listens on loopback"

run="run of cases $awkward"
"$here/fastsolve-slurm" --shares 3 --tables 3x3 --sbatch --time=10 --sbatch --mem=8G "cases $awkward" "$run" "${slow[@]}"
searching "$run"
scontrol requeue "$job"
expect "$run" cases.want 'shares of the cases, one requeued'
resumed "$run" cases
fastsolve tables list | grep 3x3 >/dev/null

run="run of a board\\ $awkward"
"$here/fastsolve-slurm" --shares 2 --one-board --head-start 20ms "board $awkward" "$run" "${slow[@]}"
searching "$run"
scontrol requeue "$job"
expect "$run" board.want 'shares of one board, bound after bound, one requeued'
resumed "$run" bound-56
grep -q not_within_limit "$run/bound-54/merged.json"

"$here/fastsolve-slurm" --shares 2 --attempts 1 "board $awkward" killed "${slow[@]}"
searching killed
scancel --full --signal=KILL "$job"
await 300 'the run to fail' ended killed
grep -q 'shares 0 of cases are unfinished' killed/failed
"$here/fastsolve-slurm" --resume killed
expect killed board.want 'a killed share is named, and --resume finishes it'

echo 'not within 50 moves' >proof.want
"$here/fastsolve-slurm" --shares 2 --one-board --head-start 1ms --last-bound 50 "board $awkward" proof "${slow[@]}"
expect proof proof.want 'a proof up to the last bound'

echo '1 2 3 4 5 6 7 7 0' >bad.in
"$here/fastsolve-slurm" --shares 1 bad.in bad
await 300 'the run to fail' ended bad
test -e bad/failed
echo 'ok: bad input ends a run'

# resubmit FINISHED... prints what a lead submits of 3000 shares, if these are finished. The jobs
# are held, and never run.
resubmit() (
	rm -rf many
	"$here/fastsolve-slurm" --shares 3000 --sbatch --hold easy.in many >/dev/null
	mkdir many/cases && cd many/cases && touch "${@/%/.shard}" && cd ..
	bash job.sh --lead-job
	scancel --partition=test
	grep -o 'shares .* are job' logs/lead.log
)
test "$(resubmit 0 2 5 2998)" = 'shares 1,3-4,6-2997,2999 are job'
test "$(resubmit {0..2999..2})" = 'shares 1-2999 are job'
echo 'ok: thousands of unfinished shares are submitted again'

cp easy.in cases.in
PARALLEL_HOME=$temporary/parallel HOME=$temporary bash -ec "$(grep '^ *seq .* | parallel ' "$here/../docs/clusters.md")" >parallel.got
tail -n +2 cases.want | diff - parallel.got
echo 'ok: GNU parallel'

test -z "$(find "$temporary" -name expanded)"
echo PASS
