package result

// A Turn is what came of one device's run. If the command did not come to the device, its summary is unfinished.
type Turn struct {
	Device  Device
	Summary Summary
}

// Total adds up the summaries of some turns.
func Total(turns []Turn) (total Summary) {
	for _, turn := range turns {
		total.Pass += turn.Summary.Pass
		total.Fail += turn.Summary.Fail
		total.Skip += turn.Summary.Skip
		total.Crash += turn.Summary.Crash
		total.Timeout += turn.Summary.Timeout
		total.Known += turn.Summary.Known
		total.Flake += turn.Summary.Flake
		total.Unexpected += turn.Summary.Unexpected
		total.Tolerated += turn.Summary.Tolerated
		total.Excused += turn.Summary.Excused
		total.Unfinished = total.Unfinished || turn.Summary.Unfinished
	}
	return total
}
