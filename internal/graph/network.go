package graph

// A Network is a connected graph whose shortest paths are the distances of a [Metric].
// Its edges can be walked both ways.
type Network struct {
	Nodes  int
	Edges  []Edge
	NodeOf []int32 // by point
}

// A Networked metric can show the graph that its distances come from.
type Networked interface {
	// Network returns nil if more than that many nodes have three edges or more, or if
	// the distances are not those of such a graph.
	Network(junctions int) *Network
}
