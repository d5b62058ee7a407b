#include "core/layout/level_graph.h"

#include "core/files/graphviz_lock.h"

#include <gvc.h>

#include <cmath>
#include <memory>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): Graphviz gives the name.
extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace statewick::inline drawings {
namespace {

/// Graphviz reads numbers in the user's locale, so they are written without a decimal point.
std::string inches(int pixels) {
    return std::to_string(std::int64_t{pixels} * 1'000'000 / 72) + "e-6";
}

void setAttribute(void* object, std::string name, std::string value) {
    std::string none;
    agsafeset(object, name.data(), value.data(), none.data());
}

std::vector<Agnode_t*> describe(const LevelGraph& graph, Agraph_t* dot) {
    std::vector<Agnode_t*> nodes;
    for (const Size& box : graph.boxes) {
        Agnode_t* node = agnode(dot, nullptr, 1);
        setAttribute(node, "shape", "box");
        setAttribute(node, "label", "");
        setAttribute(node, "fixedsize", "true");
        setAttribute(node, "width", inches(box.width));
        setAttribute(node, "height", inches(box.height));
        nodes.push_back(node);
    }
    // Every edge is given in the order that its states are reached. Left to break cycles itself, dot would
    // put the label of a way back beyond both its ends.
    const std::vector<int> order = inOrderOfEdges(graph, Walk::BreadthFirst);
    std::vector<int> turns(order.size());
    for (int turn = 0; turn < std::ssize(order); ++turn) {
        turns[order[turn]] = turn;
    }
    std::vector<int> lastTurns(order.size());
    std::vector<int> linkCounts(order.size());
    for (const LevelGraph::Link& link : graph.links) {
        lastTurns[link.label] = std::max(lastTurns[link.label], turns[link.state]);
        ++linkCounts[link.label];
    }
    for (const LevelGraph::Link& link : graph.links) {
        const bool followsLabel =
            linkCounts[link.label] == 1 ? link.isArrow() : turns[link.state] == lastTurns[link.label];
        Agedge_t* edge = agedge(dot, nodes[followsLabel ? link.label : link.state],
                                nodes[followsLabel ? link.state : link.label], nullptr, 1);
        setAttribute(edge, "minlen", link.kind == LevelGraph::Link::Kind::Loop ? "0" : "1");
    }
    return nodes;
}

} // namespace

std::optional<LevelLayout> layOutWithDot(const LevelGraph& graph, bool leftToRight) {
    const std::unique_lock lock = lockGraphviz();
    // The layout is linked in. Were it sought as a plugin, a copy of the program might go without it.
    static const lt_symlist_t plugins[] = {
        {"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {}};
    static GVC_t* const context = gvContextPlugins(plugins, 0);
    agseterr(AGMAX);

    std::string name = "level";
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> dot(agopen(name.data(), Agdirected, nullptr),
                                                            agclose);
    setAttribute(dot.get(), "rankdir", leftToRight ? "LR" : "TB");
    setAttribute(dot.get(), "ranksep", inches(leftToRight ? 30 : 26));
    setAttribute(dot.get(), "nodesep", inches(28));
    setAttribute(dot.get(), "splines", "none");
    setAttribute(dot.get(), "nslimit", "8");
    const std::vector<Agnode_t*> nodes = describe(graph, dot.get());
    if (gvLayout(context, dot.get(), "dot") != 0) {
        return std::nullopt;
    }
    LevelLayout layout;
    for (std::size_t box = 0; box < nodes.size(); ++box) {
        const pointf centre = ND_coord(nodes[box]);
        layout.push_back(
            Rect::around({static_cast<int>(std::lround(centre.x)), static_cast<int>(std::lround(-centre.y))},
                         graph.boxes[box]));
    }
    gvFreeLayout(context, dot.get());
    return layout;
}

} // namespace statewick::inline drawings
