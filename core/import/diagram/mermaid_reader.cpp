#include "core/base/phrase.h"
#include "core/import/diagram/diagram_parser.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

namespace statewick::importing {
namespace {

/// What follows `stateDiagram` on the next line that starts with it. `title` gets that of its front matter.
std::optional<std::string_view> findMermaidHeader(DiagramLines& lines, std::string& title) {
    while (std::optional<std::string_view> line = lines.next()) {
        if (takeWord(*line, "statediagram-v2") || takeWord(*line, "statediagram")) {
            if (line->empty() || line->starts_with(';') || line->starts_with("%%") ||
                line->find("-->") != std::string_view::npos) {
                return line;
            }
        } else if (isFence(*line)) {
            title.clear();
        } else if (takeSign(*line, "title:")) {
            title = withReplaced(*line, "\"", "");
        }
    }
    return std::nullopt;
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

} // namespace

bool looksLikeMermaid(std::string_view text) {
    DiagramLines lines(text);
    std::string title;
    return findMermaidHeader(lines, title).has_value();
}

Result<ForeignMachine> readMermaid(std::string_view text) {
    DiagramLines lines(text);
    DiagramParser parser(lines, false);
    std::optional<std::string_view> line = findMermaidHeader(lines, parser.machine().name);
    if (!line) {
        return Error{
            phrase("there is no state diagram here; a Mermaid one starts with the line stateDiagram-v2")};
    }
    for (; line && !isFence(*line) && !parser.hasFailed(); line = lines.next()) {
        if (!skipMermaidExtra(*line, lines, parser)) {
            parser.readLine(*line);
        }
    }
    for (DiagramLines ahead = lines; (line = ahead.next());) {
        if (line->starts_with("stateDiagram")) {
            parser.machine().lose(
                {}, lines.offsetOf(*line),
                phrase("only the first diagram of a file is imported; copy this one, and paste it "
                       "into a chart"));
        }
    }
    return parser.finish();
}

} // namespace statewick::importing
