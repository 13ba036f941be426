package view

import "slices"

// Graph is a set of boxes with arrows between them.
type Graph struct {
	Nodes []Node `json:"nodes"`
	// IsWide lays it out from left to right. Otherwise it is a tree that flows down, and its branches fold.
	IsWide bool `json:"isWide"`
}

// Node is a box in a [Graph]. The link #ANCHOR/ID leads to it, where the anchor is that of a block around the graph.
type Node struct {
	ID     string   `json:"id"`
	Title  string   `json:"title"`
	Lines  []string `json:"lines,omitempty"`
	Status string   `json:"status,omitempty"`
	// Flag marks the box as a problem, and says which.
	Flag string `json:"flag,omitempty"`
	// Mark labels the box at which the graph opens.
	Mark string `json:"mark,omitempty"`
	// Share, from 0 to 1, is drawn as a bar.
	Share float64 `json:"share,omitempty"`
	// Href is where the box leads. One that leads nowhere opens its Facts and Links.
	Href  string `json:"href,omitempty"`
	Facts []Fact `json:"facts,omitempty"`
	Links []Link `json:"links,omitempty"`
	// From are the boxes with an arrow to it, which IsFolded hides at first.
	From     []string `json:"from,omitempty"`
	IsFolded bool     `json:"isFolded,omitempty"`
}

// Fact is a label and its value.
type Fact = [2]string

func (g Graph) isEmpty() bool { return len(g.Nodes) == 0 }

// graphSpec is a graph with its links as seen from the current page.
func (r *Renderer) graphSpec(graph Graph) Graph {
	graph.Nodes = slices.Clone(graph.Nodes)
	for i, node := range graph.Nodes {
		links := make([]Link, len(node.Links))
		for j, link := range node.Links {
			links[j] = Link{link.Text, r.href(link.Href)}
		}
		graph.Nodes[i].Href, graph.Nodes[i].Links = r.href(node.Href), links
	}
	return graph
}
