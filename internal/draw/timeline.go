package draw

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

const (
	startPause = 1500 * time.Millisecond
	endPause   = 2500 * time.Millisecond

	// Long solutions play faster, so that they fit in playTime, but never too fast to follow.
	slowestStep = 800 * time.Millisecond
	fastestStep = 160 * time.Millisecond
	playTime    = 30 * time.Second
)

// timeline says when things happen in one loop of the animation.
type timeline struct{ step, loop time.Duration }

func newTimeline(moves int) timeline {
	count := time.Duration(moves)
	step := min(max(playTime/max(count, 1), fastestStep), slowestStep).Round(time.Millisecond)
	return timeline{step, startPause + count*step + endPause}
}

// glide returns when the tiles of a move set off and arrive. The rest of the step is still, which
// keeps one move apart from the next.
func (t timeline) glide(move int) (begin, end time.Duration) {
	begin = startPause + time.Duration(move)*t.step
	return begin, begin + t.step*3/4
}

// point is a place in the picture, in pixels.
type point struct{ x, y int }

func (p point) String() string { return strconv.Itoa(p.x) + " " + strconv.Itoa(p.y) }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }

// keyframe fixes where something is at one moment.
type keyframe struct {
	at    time.Duration
	place point
}

// calcMode is how SVG gets from one keyframe to the next.
type calcMode string

const (
	gliding calcMode = "linear"
	jumping calcMode = "discrete"
)

// writeMotion moves the enclosing element through keyframes, the first of which is at time zero,
// and holds the last until the loop ends. An element that never moves needs no animation.
func (t timeline) writeMotion(w io.Writer, mode calcMode, track []keyframe) {
	if len(track) < 2 {
		return
	}
	var times, places strings.Builder
	for _, key := range track {
		fmt.Fprintf(&times, "%s;", strconv.FormatFloat(float64(key.at)/float64(t.loop), 'f', -1, 32))
		fmt.Fprintf(&places, "%v;", key.place)
	}
	fmt.Fprintf(w, `<animateTransform attributeName="transform" type="translate" calcMode="%s" dur="%dms" repeatCount="indefinite" keyTimes="%s1" values="%s%v"/>`,
		mode, t.loop.Milliseconds(), &times, &places, track[len(track)-1].place)
}
