#include "core/base/phrase.h"
#include "core/import/diagram/diagram_parser.h"
#include "core/import/diagram/flowchart_reader.h"
#include "core/import/diagram/label_reader.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

#include <algorithm>

namespace statewick::importing {
namespace {

/// The line that a diagram starts with.
struct MermaidHeader {
    bool isFlowchart = false;
    /// What follows the header's words on their line.
    std::string_view rest;
};

/// `opensBlock` says that nothing but a diagram can be here.
std::optional<MermaidHeader> headerIn(std::string_view line, bool opensBlock) {
    if (takeWord(line, "statediagram-v2") || takeWord(line, "statediagram")) {
        const bool isHeader = line.empty() || line.starts_with(';') || line.starts_with("%%") ||
                              line.find("-->") != std::string_view::npos;
        return isHeader ? std::optional(MermaidHeader{false, line}) : std::nullopt;
    }
    if (!takeSign(line, "flowchart-elk") && !takeSign(line, "flowchart") && !takeSign(line, "graph")) {
        return std::nullopt;
    }
    constexpr std::string_view directions[] = {"tb", "td", "bt", "lr", "rl"};
    const bool hasDirection =
        std::ranges::any_of(directions, [&](std::string_view way) { return takeWord(line, way); });
    const bool isHeader = hasDirection ? !line.starts_with('{') : opensBlock && (line.empty() || line == ";");
    return isHeader ? std::optional(MermaidHeader{true, line}) : std::nullopt;
}

/// Whether the line only says how the diagram looks, or is a comment.
bool skipMermaidExtra(std::string_view line, DiagramLines& lines, DiagramParser& parser) {
    std::string_view rest = line;
    if (line.starts_with("%%{") && !lines.skipPast("}%%", line)) {
        parser.fail(line, phrase("this directive is never closed; end it with }%%"));
    }
    if (takeSign(rest, "%%")) {
        parser.readComment(line.substr(2));
        return true;
    }
    if (line.starts_with('#')) {
        return true;
    }
    if (takeWord(rest, "acctitle") || takeWord(rest, "accdescr")) {
        if (rest.starts_with('{')) {
            lines.skipPast("}", rest);
        } else if (takeSign(rest, ":")) {
            appendToNote(parser.machine().states[topState].note, rest);
        }
        return true;
    }
    for (const std::string_view word :
         {"direction", "classdef", "class", "style", "click", "scale", "hide", "title"}) {
        if (takeWord(rest, word)) {
            return !rest.empty() && !isAboutAState(line);
        }
    }
    return false;
}

bool endsDiagram(std::string_view line) {
    return isFence(line) || headerIn(line, false);
}

Result<ForeignMachine> readStateDiagram(DiagramLines lines, std::string_view firstLine) {
    DiagramParser parser(lines, lines.text(), false);
    std::optional<std::string_view> line = firstLine;
    for (; line && !endsDiagram(*line) && !parser.hasFailed(); line = lines.next()) {
        if (!skipMermaidExtra(*line, lines, parser)) {
            parser.readLine(*line);
        }
    }
    return parser.finish();
}

Result<ForeignMachine> readMermaidDiagram(DiagramLines lines, const MermaidHeader& header) {
    if (!header.isFlowchart) {
        return readStateDiagram(lines, header.rest);
    }
    const std::size_t start = lines.offsetOf(header.rest.empty() ? lines.rest() : header.rest);
    std::optional<std::string_view> line = lines.next();
    while (line && !endsDiagram(*line)) {
        line = lines.next();
    }
    return readFlowchart(lines.text().substr(0, line ? lines.offsetOf(*line) : std::string_view::npos),
                         start);
}

} // namespace

bool looksLikeMermaid(std::string_view text) {
    return static_cast<bool>(findMermaidDiagrams(text));
}

FoundMachines findMermaidDiagrams(std::string_view text) {
    std::vector<FoundMachine> stateDiagrams;
    std::vector<FoundMachine> flowcharts;
    std::string title;
    std::string_view heading;
    bool opensBlock = true;
    DiagramLines lines(text);
    while (std::optional<std::string_view> line = lines.next()) {
        if (const std::optional<MermaidHeader> header = headerIn(*line, opensBlock)) {
            const auto read = [lines, header, title] {
                Result<ForeignMachine> machine = readMermaidDiagram(lines, *header);
                if (machine && machine->name.empty()) {
                    machine->name = title;
                }
                return machine;
            };
            (header->isFlowchart ? flowcharts : stateDiagrams)
                .push_back({std::string(title.empty() ? heading : title), lines.offsetOf(*line), read});
            title.clear();
        } else if (isFence(*line)) {
            title.clear();
        } else if (takeSign(*line, "title:")) {
            title = withReplaced(*line, "\"", "");
        } else if (line->starts_with('#') && line->size() < 2 * longestShownName) {
            heading = trimmed(line->substr(std::min(line->find(' '), line->size())));
        }
        opensBlock = line->ends_with("mermaid") || *line == "---" ||
                     (opensBlock && (line->empty() || line->starts_with("%%")));
    }
    // A state diagram is surely a machine, and a flowchart only may be one.
    std::ranges::move(flowcharts, std::back_inserter(stateDiagrams));
    if (stateDiagrams.empty()) {
        return Error{
            phrase("there is no state diagram here; a Mermaid one starts with the line stateDiagram-v2, "
                   "and a flowchart with flowchart LR")};
    }
    return stateDiagrams;
}

} // namespace statewick::importing
