#include "core/import/diagram/flowchart_reader.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/diagram/diagram.h"
#include "core/import/diagram/diagram_lines.h"
#include "core/import/model/words.h"

#include <algorithm>

namespace statewick::importing {
namespace {

struct NodeShape {
    std::string_view opening;
    std::string_view closing;
    StateKind kind = StateKind::Ordinary;
};

constexpr NodeShape nodeShapes[] = {{"(((", ")))", StateKind::Final},
                                    {"((", "))"},
                                    {"([", "])"},
                                    {"[[", "]]"},
                                    {"[(", ")]"},
                                    {"{{", "}}"},
                                    {"[", "]"},
                                    {"(", ")"},
                                    {"{", "}", StateKind::Choice},
                                    {">", "]"}};

struct FlowLink {
    std::string label = {};
    bool pointsOn = false;
    bool pointsBack = false;
    bool isInvisible = false;
};

std::string textInShape(std::string_view text) {
    text = trimmed(text);
    // The slanted sides of `[/text/]`, then quotes, then the mark of Markdown.
    for (const std::string_view marks : {"/\\", "\"", "`"}) {
        if (text.size() > 1 && marks.find(text.front()) != std::string_view::npos &&
            marks.find(text.back()) != std::string_view::npos) {
            text = trimmed(text.substr(1, text.size() - 2));
        }
    }
    return shownText(text, false);
}

/// The value of one key in `@{ shape: diam, label: "Hurt?" }`.
std::string_view settingIn(std::string_view settings, std::string_view key) {
    const std::size_t found = settings.find(key);
    std::string_view value =
        found == std::string_view::npos ? "" : trimmed(settings.substr(found + key.size()));
    const bool isQuoted = value.starts_with('"') || value.starts_with('\'');
    return isQuoted ? value.substr(1, value.find(value[0], 1) - 1)
                    : trimmed(value.substr(0, value.find_first_of(",\n")));
}

class FlowchartParser {
public:
    FlowchartParser(std::string_view text, std::size_t start) : m_text(text), m_rest(text.substr(start)) {
        m_diagram.isPlainGraph = true;
        m_diagram.machine.states[topState].offset = start;
    }

    Result<ForeignMachine> read() {
        for (skip(" \t\n;"); !m_rest.empty() && !m_error; skip(" \t\n;")) {
            readStatement();
        }
        if (!m_open.empty()) {
            fail(m_diagram.areas[m_open.back().area].offset,
                 phrase("this subgraph is never closed; add a line that says: end"));
        }
        return m_error ? *m_error : machineOfDiagram(std::move(m_diagram), m_text);
    }

private:
    struct OpenSubgraph {
        int area;
        std::vector<StateNumber> named = {};
    };

    std::size_t offset() const { return m_text.size() - m_rest.size(); }

    void fail(std::size_t where, std::string message) {
        m_error = m_error ? m_error : errorAt(m_text, where, std::move(message));
    }

    std::string_view take(std::size_t count) {
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    std::string_view skip(std::string_view bytes = " \t") { return take(m_rest.find_first_not_of(bytes)); }
    bool accept(std::string_view sign) { return m_rest.starts_with(sign) && !take(sign.size()).empty(); }

    /// What comes before `closing`, which is taken too. A text in quotes may hold it.
    std::string_view takeUntil(std::string_view closing) {
        const std::size_t first = m_rest.find_first_not_of(" /\\");
        const bool isQuoted = first != std::string_view::npos && m_rest[first] == '"';
        const std::size_t end = m_rest.find(closing, isQuoted ? m_rest.find('"', first + 1) : 0);
        if (end == std::string_view::npos) {
            fail(offset(), phrase("this text is never closed; end it with {}", closing));
        }
        const std::string_view inside = take(end);
        take(closing.size());
        return inside;
    }

    std::string_view takeId() {
        std::size_t length = 0;
        for (; length < m_rest.size(); ++length) {
            const std::string_view rest = m_rest.substr(length);
            if (std::string_view(" \t\n[](){}<>|;\"=~@").find(rest[0]) != std::string_view::npos ||
                rest.starts_with("--") || rest.starts_with("-.") || rest.starts_with(":::") ||
                rest.starts_with("%%") || rest.starts_with("& ")) {
                break;
            }
        }
        return take(length);
    }

    void readStatement() {
        const std::string_view statement = m_rest;
        const std::size_t start = offset();
        const std::string_view word = takeId();
        const bool isKeyword =
            m_rest.empty() || std::string_view(" \t\n;").find(m_rest[0]) != std::string_view::npos;
        if (accept("%%{") || (word == "accDescr" && !skip().empty() && accept("{"))) {
            takeUntil(word.empty() ? "}%%" : "}");
        } else if (statement.starts_with("%%") || word.starts_with("accTitle:") ||
                   word.starts_with("accDescr:")) {
            take(m_rest.find('\n'));
        } else if (isKeyword &&
                   isOneOf(word, {"direction", "classDef", "class", "style", "linkStyle", "click"})) {
            take(m_rest.find_first_of(word == "click" ? "\n" : ";\n"));
        } else if (isKeyword && word == "subgraph") {
            openSubgraph(start);
        } else if (isKeyword && word == "end") {
            closeSubgraph(start);
        } else if (m_rest = statement; !readChain()) {
            take(m_rest.find('\n'));
            const std::string_view written = trimmed(statement.substr(0, offset() - start));
            m_diagram.machine.lose(
                {}, start,
                phrase("{} is not understood to its end; write it as A -->|label| B", quote(written)),
                std::string(written));
        }
    }

    StateNumber mention(std::string_view id, std::size_t where) {
        const auto [entry, isNew] = m_diagram.machine.keys.try_emplace(std::string(id));
        if (isNew) {
            entry->second = m_diagram.addBox(entry->first, 0, where);
            m_diagram.boxes[entry->second].id = id;
        }
        if (m_diagram.machine.stateCount() > bounds::states + 1) {
            fail(where, tooManyStates());
        }
        if (!m_open.empty()) {
            m_open.back().named.push_back(entry->second);
        }
        return entry->second;
    }

    void openSubgraph(std::size_t start) {
        skip();
        const std::string_view id =
            m_rest.starts_with('"') ? "" : trimmed(take(m_rest.find_first_of("[;\n")));
        const std::string title = textInShape(accept("[")    ? takeUntil("]")
                                              : accept("\"") ? takeUntil("\"")
                                                             : std::string_view());
        const bool hasId = !id.empty() && id.find(' ') == std::string_view::npos;
        const StateNumber state =
            mention(hasId ? std::string(id) : "subGraph" + std::to_string(m_subgraphs), start);
        ++m_subgraphs;
        m_diagram.show(state, title.empty() ? textInShape(id) : title);
        m_open.push_back({m_diagram.firstAreaOf(state, start)});
        if (m_open.size() > bounds::nesting) {
            fail(start, nestedTooDeeply());
        }
    }

    /// As in Mermaid, a node belongs to the first subgraph to end that names it.
    void closeSubgraph(std::size_t start) {
        if (m_open.empty()) {
            return fail(start, phrase("this ends no subgraph; remove it, or write End if it is a node"));
        }
        for (const StateNumber state : m_open.back().named) {
            if (m_diagram.boxes[state].area == 0) {
                m_diagram.moveBox(state, m_open.back().area);
            }
        }
        m_open.pop_back();
    }

    void readSettings(StateNumber state) {
        const std::string_view settings = takeUntil("}");
        const std::string_view shape = settingIn(settings, "shape:");
        m_diagram.show(state, shownText(settingIn(settings, "label:"), false));
        if (isOneOf(shape, {"diam", "diamond", "decision", "question"})) {
            m_diagram.machine.states[state].kind = StateKind::Choice;
        } else if (isOneOf(shape, {"dbl-circ", "double-circle", "fr-circ", "framed-circle", "stop"})) {
            m_diagram.machine.states[state].kind = StateKind::Final;
        } else if (isOneOf(shape, {"sm-circ", "small-circle", "start"})) {
            m_diagram.boxes[state].role = Diagram::Role::Dot;
        }
    }

    StateNumber readNode() {
        const std::size_t start = offset();
        const std::string_view id = takeId();
        if (id.empty()) {
            return noSuchState;
        }
        const StateNumber state = mention(id, start);
        const auto* shape =
            std::ranges::find_if(nodeShapes, [this](const NodeShape& each) { return accept(each.opening); });
        if (shape != std::end(nodeShapes)) {
            const std::string text = textInShape(takeUntil(shape->closing));
            m_diagram.show(state, text);
            m_diagram.machine.states[state].kind = shape->kind;
            m_diagram.boxes[state].role = text.empty() ? Diagram::Role::Dot : Diagram::Role::Plain;
        }
        if (accept(":::")) {
            takeId();
        }
        if (accept("@{")) {
            readSettings(state);
        }
        skip();
        return state;
    }

    /// `A & B`. Empty if a node is missing.
    std::vector<StateNumber> readNodes() {
        std::vector<StateNumber> nodes;
        do {
            skip(" \t\n");
            nodes.push_back(readNode());
        } while (nodes.back() != noSuchState && accept("&"));
        return nodes.back() == noSuchState ? std::vector<StateNumber>() : nodes;
    }

    std::optional<FlowLink> readLink() {
        const std::string_view before = m_rest;
        // A link may have an id, and may start the next line.
        skip(" \t\n");
        const std::string_view named = m_rest;
        if (const std::string_view id = takeId(); accept("@") && !m_rest.starts_with('{')) {
            m_linkIds.insert(id);
        } else {
            m_rest = named;
        }
        FlowLink link;
        link.pointsBack = accept("<") || accept("x") || accept("o");
        std::string_view line = skip("-=.~");
        if (line.size() < 2) {
            m_rest = before;
            return std::nullopt;
        }
        if (line.size() == 2 && line != "~~" && !m_rest.starts_with('>') && !m_rest.starts_with("x ") &&
            !m_rest.starts_with("o ")) {
            link.label = textInShape(takeUntil(line == "-." ? ".-" : line));
            skip("-=");
        }
        link.isInvisible = line[0] == '~';
        link.pointsOn = accept(">") || accept("x") || accept("o");
        skip();
        if (accept("|")) {
            link.label = textInShape(takeUntil("|"));
        }
        return link;
    }

    void addArrows(StateNumber first, StateNumber second, const FlowLink& link, std::size_t where) {
        if (link.pointsOn || !link.pointsBack) {
            m_diagram.arrows.push_back({first, second, link.label, where});
            m_diagram.arrows.back().loss = link.pointsOn ? "" : lineWithNoHead();
        }
        if (link.pointsBack) {
            m_diagram.arrows.push_back({second, first, link.label, where});
        }
    }

    bool readChain() {
        const std::size_t start = offset();
        if (m_linkIds.contains(takeId()) && accept("@{")) {
            takeUntil("}");
            return true;
        }
        m_rest = m_text.substr(start);
        std::vector<StateNumber> sources = readNodes();
        while (const std::optional<FlowLink> link = sources.empty() || m_error ? std::nullopt : readLink()) {
            const std::vector<StateNumber> targets = readNodes();
            if (m_diagram.arrows.size() + sources.size() * targets.size() > bounds::transitions) {
                fail(start, tooManyTransitions());
                return true;
            }
            for (const StateNumber source : link->isInvisible ? std::vector<StateNumber>() : sources) {
                std::ranges::for_each(targets,
                                      [&](StateNumber target) { addArrows(source, target, *link, start); });
            }
            sources = targets;
        }
        return !sources.empty() &&
               (m_rest.empty() || m_rest[0] == '\n' || m_rest[0] == ';' || m_rest.starts_with("%%"));
    }

    std::string_view m_text;
    std::string_view m_rest;
    Diagram m_diagram;
    std::vector<OpenSubgraph> m_open;
    std::unordered_set<std::string_view> m_linkIds;
    int m_subgraphs = 0;
    std::optional<Error> m_error;
};

} // namespace

Result<ForeignMachine> readFlowchart(std::string_view text, std::size_t start) {
    return FlowchartParser(text, start).read();
}

} // namespace statewick::importing
