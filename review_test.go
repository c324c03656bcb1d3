package fastsolve_test

import (
	"context"
	"fmt"
	"log"

	"example.com/fastsolve"
)

func ExampleSolver_Review() {
	solver, err := fastsolve.New(fastsolve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()
	board, err := fastsolve.ParseBoard("1 2 3/4 0 6/7 5 8")
	if err != nil {
		log.Fatal(err)
	}
	review, err := solver.Review(context.Background(), board, "D L R2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(review.Solves, review.Length, review.Best.Moves)
	fmt.Printf("%+v\n", review.Losses)
	// Output:
	// true 4 DR
	// [{First:2 Last:2 Lost:2 Played:L Better:R Rejoins:false}]
}
