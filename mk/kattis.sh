#!/bin/sh
# Usage: kattis.sh FORMAT FOLDER [FASTSOLVE]
# Writes a problem package in the Kattis format's legacy version. FASTSOLVE, by default ./fastsolve,
# makes the test data and goes into the package, so it must run on the judge too.
set -eu
umask 022
templates=$(dirname "$0")/kattis

refuse() {
	echo "kattis.sh: $1" >&2
	exit 2
}

[ $# = 2 ] || [ $# = 3 ] || refuse 'the usage is kattis.sh FORMAT FOLDER [FASTSOLVE]'
format=$1 folder=$2
fastsolve=$(command -v "${3:-./fastsolve}") || refuse 'there is no fastsolve to run: make static-binary builds one'
case $format in
missing-piece) title='Missing Piece 2001' many=10 moves=0..15 ;;
tobo) title='Tobo' many=10000 moves=0..11 ;;
*) refuse 'the format must be missing-piece or tobo' ;;
esac
name=$(basename -- "$folder")
case $name in
'' | *[!abcdefghijklmnopqrstuvwxyz0123456789]*) refuse "the folder's name is the problem's, and may have only a to z and digits" ;;
esac
[ ! -e "$folder" ] || refuse 'the folder exists already'

# The package appears whole or not at all.
mkdir -p -- "$(dirname -- "$folder")"
package=$(mktemp -d "$(cd -- "$(dirname -- "$folder")" && pwd)/.$name.XXXXXX")
trap 'rm -rf "$package"' EXIT
trap 'exit 130' INT TERM HUP
chmod 755 "$package"
for part in problem_statement submissions/accepted data/sample data/secret; do mkdir -p "$package/$part"; done

uuid=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n' | sed -E 's/(.{8})(.{4}).(.{3}).(.{3})/\1-\2-4\3-8\4-/')
# Without the validator's flags, BAPCtools expects a checker to accept any letter case and any empty lines.
cat >"$package/problem.yaml" <<END
name: $title
uuid: $uuid
validation: custom
validator_flags: case_sensitive space_change_sensitive
END
cp "$templates/$format/problem.en.tex" "$package/problem_statement"
cp "$templates/$format/solution.c" "$package/submissions/accepted"

# validator FOLDER ARGUMENTS
# problemtools takes a folder for a program only if it has an executable build. DOMjudge keeps the
# run bit only on build and run, and builds as a user who does not own the files: hence the copy.
validator() {
	mkdir -p "$package/$1"
	install -m 644 "$fastsolve" "$package/$1/fastsolve.bin"
	cat >"$package/$1/build" <<-'END'
		#!/bin/sh
		cd "$(dirname "$0")" && cp fastsolve.bin fastsolve && chmod 755 fastsolve
	END
	cat >"$package/$1/run" <<-END
		#!/bin/sh
		exec "\$(dirname "\$0")/fastsolve" $2 "\$@"
	END
	chmod 755 "$package/$1/build" "$package/$1/run"
}
validator input_validators/validate "validate --protocol kattis -- $format -"
validator output_validators/check "check --protocol kattis --format $format --"

# data NAME FLAG...
data() {
	file=$package/data/$1
	shift
	"$fastsolve" generate "$format" "$@" >"$file.in"
	"$fastsolve" validate "$format" "$file.in" >/dev/null
	# The solver's warning of repeated digits is no news here.
	notes=$("$fastsolve" --format "$format" "$file.in" 2>&1 >"$file.out") || refuse "$notes"
	# An answer file ends with its last answer, and not with the empty line that follows a set's.
	sed '${/^$/d;}' "$file.out" >"$file.ans"
	rm "$file.out"
}
data sample/1 --count 3 --size 3 --moves 1..4 --max-moves 2..5
for seed in 1 2 3; do
	data "secret/$seed-tricky" --seed "$seed" --tricky
	data "secret/$seed-limits" --seed "1$seed" --count "$many" --at-limit 50 --over-limit 50
	data "secret/$seed-mixed" --seed "2$seed" --count "$many" --moves "$moves" --unsolvable 10
done

mv -- "$package" "$folder"
echo "wrote $folder"
