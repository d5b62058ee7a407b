#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/files/graphviz_lock.h"
#include "core/import/diagram/diagram.h"
#include "core/import/diagram/diagram_lines.h"
#include "core/import/diagram/dot_outline.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

#include <cgraph.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>

namespace statewick::importing {
namespace {

/// What Graphviz has said since this was cleared. It is only used under the lock.
std::string& graphvizComplaint() {
    static std::string complaint;
    return complaint;
}

std::string dotAttribute(void* object, std::string name) {
    const char* value = agget(object, name.data());
    return value ? value : "";
}

/// The text between the tags of an HTML label, with a line for each row.
std::string withoutTags(std::string_view markup) {
    std::string text;
    while (!markup.empty()) {
        const std::size_t opening = std::min(markup.find('<'), markup.size());
        text += withReplaced(markup.substr(0, opening), "\n", " ");
        markup.remove_prefix(opening);
        const std::string tag = lowerCaseAscii(markup.substr(0, 4));
        text += tag.starts_with("<br") || tag == "</tr" ? "\n" : tag == "</td" ? " " : "";
        markup.remove_prefix(markup.find('>') == std::string_view::npos ? markup.size()
                                                                        : markup.find('>') + 1);
    }
    return text;
}

bool isDotRecord(void* object) {
    return lowerCaseAscii(dotAttribute(object, "shape")).ends_with("record");
}

/// The lines that a node, an edge or a cluster shows; or with a `port`, those of that field of a record.
/// `name` is what `\N` stands for.
std::string dotLabel(void* object, std::string key, const std::string& name, const std::string& port = {}) {
    char* value = agget(object, key.data());
    // Each edge looks for its port, so a huge record is not searched to its end.
    constexpr std::size_t longestRecord = 10'000;
    std::string_view written = !value         ? std::string_view()
                               : port.empty() ? std::string_view(value)
                                              : std::string_view(value, strnlen(value, longestRecord));
    const bool isRecord = isDotRecord(object);
    if (!port.empty()) {
        written.remove_prefix(std::min(written.find('<' + port + '>'), written.size()));
        written = written.substr(0, written.find_first_of("|}"));
    }
    const bool isHtml = !written.empty() && aghtmlstr(value) != 0;
    std::string text = isHtml ? withoutTags(written) : "";
    for (std::size_t at = 0; !isHtml && at < written.size(); ++at) {
        if (written[at] == '\\' && at + 1 < written.size()) {
            const char letter = written[++at];
            text += letter == 'N'                                     ? name
                    : letter == 'n' || letter == 'l' || letter == 'r' ? "\n"
                                                                      : std::string(1, letter);
        } else if (isRecord && written[at] == '<') {
            at = std::min(written.find('>', at), written.size());
        } else {
            text += isRecord && std::string_view("{|}").find(written[at]) != std::string_view::npos
                        ? '\n'
                        : written[at];
        }
    }
    std::string shown;
    for (const std::string& line : split(text, '\n')) {
        appendToNote(shown, withEntitiesDecoded(trimmed(line)));
    }
    return asValidText(shown);
}

template <class Object>
void sortAsWritten(std::vector<Object*>& objects) {
    std::ranges::sort(objects, {}, [](Object* object) -> std::uint64_t { return AGSEQ(object); });
}

class DotReader {
public:
    DotReader(Agraph_t* graph, DotOutline outline) : m_graph(graph), m_outline(std::move(outline)) {}

    Diagram read() {
        m_diagram.isPlainGraph = true;
        ForeignMachine& machine = m_diagram.machine;
        machine.states[topState].offset = m_outline.begin;
        machine.states[topState].note = dotLabel(m_graph, "label", {});
        if (!dotAttribute(m_graph, "statewick").empty()) {
            machine.lose(
                {}, m_outline.begin,
                phrase("this is a picture of a chart, and holds less than the chart does; open the chart "
                       "itself"));
        }
        std::vector<Agedge_t*> edges;
        for (Agnode_t* node = agfstnode(m_graph); node; node = agnxtnode(m_graph, node)) {
            readNode(node);
            for (Agedge_t* edge = agfstout(m_graph, node); edge; edge = agnxtout(m_graph, edge)) {
                edges.push_back(edge);
            }
        }
        readClusters(m_graph, 0);
        sortAsWritten(edges);
        std::ranges::for_each(edges, [this](Agedge_t* edge) { readEdge(edge); });
        return std::move(m_diagram);
    }

private:
    StateNumber addBox(void* object, int area) {
        const std::string name = asValidText(agnameof(object));
        const auto written = m_outline.names.find(name);
        const StateNumber state = m_diagram.addBox(
            name, area, written == m_outline.names.end() ? m_outline.begin : written->second);
        m_diagram.boxes[state].id = name;
        return state;
    }

    void show(StateNumber state, const std::string& label) {
        const std::vector<std::string> lines = split(label, '\n');
        const bool hasCode = std::ranges::any_of(
            lines, [](const std::string& line) { return line.find(" / ") != std::string::npos; });
        m_diagram.show(state, hasCode ? lines[0] : label);
        for (std::size_t line = 1; hasCode && line < lines.size(); ++line) {
            m_diagram.arrows.push_back(
                {state, noSuchState, lines[line], m_diagram.machine.states[state].offset});
        }
    }

    void readNode(Agnode_t* node) {
        const StateNumber state = m_states[node] = addBox(node, 0);
        const std::string shape = dotAttribute(node, "shape");
        const std::string label = dotLabel(node, "label", agnameof(node));
        show(state, label);
        const std::string name = plainSpelling(m_diagram.machine.states[state].name);
        const bool hasNoBorder = isOneOf(shape, {"none", "plain", "plaintext"});
        if (shape == "point" || name.empty() ||
            dotAttribute(node, "style").find("invis") != std::string::npos ||
            (hasNoBorder && isOneOf(name, {"start", "start0", "init", "initial", "fake"})) ||
            (hasNoBorder && label.empty() && agfstin(m_graph, node) == nullptr &&
             agdegree(m_graph, node, 0, 1) == 1 && dotLabel(agfstout(m_graph, node), "label", {}).empty())) {
            m_diagram.boxes[state].role = Diagram::Role::Dot;
        } else if (isOneOf(shape, {"doublecircle", "Msquare"}) || dotAttribute(node, "peripheries") == "2") {
            m_diagram.machine.states[state].kind = StateKind::Final;
        } else if (shape == "diamond") {
            m_diagram.machine.states[state].kind = StateKind::Choice;
        }
    }

    /// A node is drawn in the first cluster that names it, and there in the innermost.
    void readClusters(Agraph_t* graph, int area) {
        std::vector<Agraph_t*> subgraphs;
        for (Agraph_t* each = agfstsubg(graph); each; each = agnxtsubg(each)) {
            subgraphs.push_back(each);
        }
        sortAsWritten(subgraphs);
        for (Agraph_t* subgraph : subgraphs) {
            const std::string name = agnameof(subgraph);
            if (!name.starts_with("cluster") || !agfstnode(subgraph)) {
                readClusters(subgraph, area);
                continue;
            }
            const StateNumber cluster = m_clusters[name] = addBox(subgraph, area);
            // A cluster takes over the label of the graph around it.
            const std::string label = dotLabel(subgraph, "label", {});
            const bool isOwn = !label.empty() && label != dotLabel(graph, "label", {});
            show(cluster, isOwn                          ? label
                          : name.starts_with("cluster_") ? asValidText(name.substr(name.find('_') + 1))
                                                         : "");
            const int inside = m_diagram.firstAreaOf(cluster, m_diagram.machine.states[cluster].offset);
            for (Agnode_t* node = agfstnode(subgraph); node; node = agnxtnode(subgraph, node)) {
                int& home = m_diagram.boxes[m_states[node]].area;
                home = home == area ? inside : home;
            }
            readClusters(subgraph, inside);
        }
    }

    StateNumber endOf(Agedge_t* edge, Agnode_t* node, const char* clusterKey) {
        const auto cluster = m_clusters.find(dotAttribute(edge, clusterKey));
        return cluster == m_clusters.end() ? m_states[node] : cluster->second;
    }

    void readEdge(Agedge_t* edge) {
        Diagram::Arrow arrow{endOf(edge, agtail(edge), "ltail"), endOf(edge, aghead(edge), "lhead")};
        arrow.offset = m_diagram.machine.states[arrow.from].offset;
        const std::pair<std::string_view, std::string_view> ends(agnameof(agtail(edge)),
                                                                 agnameof(aghead(edge)));
        if (const auto written = m_outline.edges.lower_bound(ends);
            written != m_outline.edges.end() && written->first == ends) {
            arrow.offset = written->second;
            m_outline.edges.erase(written);
        }
        for (const char* key : {"label", "xlabel", "taillabel", "headlabel"}) {
            appendToNote(arrow.label, dotLabel(edge, key, {}));
        }
        // A record can have a field for each way out.
        if (const std::string port = dotAttribute(edge, "tailport");
            arrow.label.empty() && !port.empty() && isDotRecord(agtail(edge))) {
            const std::string field = dotLabel(agtail(edge), "label", {}, port.substr(0, port.find(':')));
            arrow.label = field == m_diagram.machine.states[arrow.from].name ? "" : field;
        }
        std::string direction = dotAttribute(edge, "dir");
        direction = !direction.empty() ? direction : agisdirected(m_graph) != 0 ? "forward" : "none";
        const bool hasHead =
            direction != "back" && direction != "none" && dotAttribute(edge, "arrowhead") != "none";
        const bool hasTail =
            (direction == "back" || direction == "both") && dotAttribute(edge, "arrowtail") != "none";
        if (dotAttribute(edge, "style").find("invis") != std::string::npos) {
            return;
        }
        if (hasHead || !hasTail) {
            m_diagram.arrows.push_back(arrow);
            m_diagram.arrows.back().loss = hasHead ? "" : lineWithNoHead();
        }
        if (hasTail) {
            std::swap(arrow.from, arrow.to);
            m_diagram.arrows.push_back(std::move(arrow));
        }
    }

    Agraph_t* m_graph;
    DotOutline m_outline;
    Diagram m_diagram;
    std::unordered_map<Agnode_t*, StateNumber> m_states;
    std::unordered_map<std::string, StateNumber> m_clusters;
};

Error refusalByGraphviz(std::string_view text, std::size_t begin) {
    const std::string complaint = onOneLine(asValidText(graphvizComplaint()));
    constexpr std::string_view mark = " in line ";
    const std::size_t number = std::min(complaint.find(mark), complaint.size());
    const char* end = complaint.data() + complaint.size();
    int line = 1;
    const char* rest = std::from_chars(std::min(complaint.data() + number + mark.size(), end), end, line).ptr;
    return {
        phrase("Graphviz cannot read this line{}; correct it", std::string_view(rest, end).substr(0, 100)),
        {positionAt(text, begin).line + line - 1}};
}

Result<ForeignMachine> readDotGraph(std::string_view text, const DotOutline& outline) {
    if (outline.refusal) {
        return *outline.refusal;
    }
    std::unique_lock lock = lockGraphviz();
    graphvizComplaint().clear();
    agseterr(AGERR);
    agseterrf([](char* message) { // NOLINT(readability-non-const-parameter): Graphviz gives the type.
        graphvizComplaint() += message;
        return 0;
    });
    const std::string source(text.substr(outline.begin, outline.end + 1 - outline.begin));
    std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(source.c_str()), agclose);
    if (!graph || !graphvizComplaint().empty()) {
        return refusalByGraphviz(text, outline.begin);
    }
    Diagram diagram = DotReader(graph.get(), outline).read();
    graph.reset();
    lock.unlock();
    return machineOfDiagram(std::move(diagram), text);
}

} // namespace

FoundMachines findDotGraphs(std::string_view text) {
    if (!startsAsDot(text)) {
        return Error{
            phrase("there is no graph here; one in Graphviz's dot language starts with: digraph {}", "{")};
    }
    std::vector<FoundMachine> found;
    for (DotOutline& outline : outlineDotGraphs(text)) {
        found.push_back({outline.name, outline.begin});
        found.back().read = [text, graph = std::move(outline)] { return readDotGraph(text, graph); };
    }
    return found;
}

} // namespace statewick::importing
