#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/diagram/diagram_parser.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

#include <algorithm>
#include <memory>

namespace statewick::importing {
namespace {

bool opensPlantUml(std::string_view line) {
    return line.starts_with("@startuml") || line.starts_with("```plantuml") || line.starts_with("```puml");
}

bool isOfStateDiagram(std::string_view line) {
    const bool hasStartOrEnd =
        line.find("[*]") != std::string_view::npos && line.find('-') != std::string_view::npos;
    return hasStartOrEnd || (!isAboutAState(line) && takeWord(line, "state") && !line.empty());
}

/// Moves to the start of the next diagram that has states, and gives its first line.
std::optional<std::string_view> findStateDiagram(DiagramLines& lines) {
    std::optional<std::string_view> opening;
    DiagramLines start = lines;
    while (const std::optional<std::string_view> line = lines.next()) {
        if (opensPlantUml(*line)) {
            opening = line;
            start = lines;
        } else if (line->starts_with("@enduml") || isFence(*line)) {
            opening.reset();
        } else if (opening && isOfStateDiagram(*line)) {
            lines = start;
            return opening;
        }
    }
    return std::nullopt;
}

/// A few lines that were copied without the one that says what they are.
bool isBareDiagram(std::string_view text) {
    DiagramLines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
        if (line->starts_with("[*]") && line->find("->") != std::string_view::npos) {
            return text.find("@startuml") == std::string_view::npos;
        }
    }
    return false;
}

/// A backslash at its end joins a line to the next. Spaces make up for it, so that later lines keep their
/// offsets.
std::string withLinesJoined(std::string_view text) {
    std::string joined;
    std::size_t dropped = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at).starts_with("\\\n") && !joined.ends_with('\\')) {
            dropped += 2;
            ++at;
        } else {
            joined.append(text[at] == '\n' ? std::exchange(dropped, 0) : 0, ' ') += text[at];
        }
    }
    return joined;
}

std::string nameAfter(std::string_view opening) {
    return takeSign(opening, "@startuml") && !opening.starts_with('(') ? withReplaced(opening, "\"", "") : "";
}

class PlantUmlReader {
public:
    PlantUmlReader(DiagramLines lines, std::string_view written)
        : m_lines(lines), m_parser(m_lines, written, true) {}

    Result<ForeignMachine> read(const std::string& name) {
        m_parser.machine().name = name;
        readDiagram();
        return m_parser.finish();
    }

private:
    void readDiagram() {
        for (auto line = m_lines.next(); line && !line->starts_with("@enduml") && !isFence(*line) &&
                                         !opensPlantUml(*line) && !m_parser.hasFailed();
             line = m_lines.next()) {
            if (line->starts_with('\'')) {
                m_parser.readComment(line->substr(1));
                continue;
            }
            if (const std::size_t comment = line->find("/'");
                comment != std::string_view::npos && (comment == 0 || (*line)[comment - 1] == ' ')) {
                if (!m_lines.skipPast("'/", line->substr(comment + 2))) {
                    m_parser.fail(*line, phrase("this comment never ends; close it with '/"));
                }
                line = trimmed(line->substr(0, comment));
            }
            if (!line->empty() && !skipPreprocessing(*line) && !skipLook(*line)) {
                m_parser.readLine(*line);
            }
        }
    }

    void skipBraces(std::string_view line) {
        const auto balanceOf = [](std::string_view text) {
            return std::ranges::count(text, '{') - std::ranges::count(text, '}');
        };
        for (auto open = balanceOf(line); open > 0;) {
            const std::optional<std::string_view> next = m_lines.next();
            if (!next) {
                return m_parser.fail(line, phrase("this is never closed; add a } after what it holds"));
            }
            open += balanceOf(*next);
        }
    }

    void skipBlock(std::string_view line) {
        const auto isEnd = [](std::string_view each) {
            const std::string word = withReplaced(lowerCaseAscii(each), " ", "");
            return word == "endlegend" || word == "endtitle" || word == "endheader" || word == "endfooter" ||
                   word == "</style>" || word == "!endprocedure" || word == "!endfunction" ||
                   word == "!enddefinelong";
        };
        if (!m_lines.takeUntil(isEnd)) {
            m_parser.fail(line, phrase("this block never ends; close it"));
        }
    }

    bool skipPreprocessing(std::string_view line) {
        std::string_view rest = line;
        if (!takeSign(rest, "!")) {
            return false;
        }
        if (takeWord(rest, "theme") || takeWord(rest, "pragma")) {
            return true;
        }
        m_parser.machine().lose(
            {}, m_lines.offsetOf(line),
            phrase("{} is left out, as no other file is read and no macro is run; import what "
                   "`plantuml -preproc` prints",
                   quote(line)),
            std::string(line));
        takeWord(rest, "unquoted");
        const bool isOneLine = rest.find("!return") != std::string_view::npos;
        if (!isOneLine &&
            (takeWord(rest, "procedure") || takeWord(rest, "function") || takeWord(rest, "definelong"))) {
            skipBlock(line);
        }
        return true;
    }

    /// Whether the line only says how the diagram looks.
    bool skipLook(std::string_view line) {
        std::string_view rest = line;
        if (isAboutAState(line)) {
            return false;
        }
        if (isOneOf(plainSpelling(line), {"setseparatornone", "setnamespaceseparatornone"})) {
            m_parser.stopReadingPaths();
        }
        if (line.starts_with("<style>") && !line.ends_with("</style>")) {
            skipBlock(line);
        }
        if (takeWord(rest, "skinparam") || takeWord(rest, "json")) {
            skipBraces(line);
            return true;
        }
        if ((takeWord(rest, "frame") || takeWord(rest, "package")) && rest.ends_with('{')) {
            m_parser.openGroup(line);
            return true;
        }
        rest = line;
        const bool isAligned = takeWord(rest, "left") || takeWord(rest, "right") ||
                               takeWord(rest, "center") || takeWord(rest, "top");
        if (takeWord(rest, "legend") ||
            ((takeWord(rest, "header") || takeWord(rest, "footer")) && rest.empty()) ||
            lowerCaseAscii(line) == "title") {
            skipBlock(line);
            return true;
        }
        if (rest = line; takeWord(rest, "title")) {
            m_parser.machine().name = onOneLine(shownText(rest, true));
            return true;
        }
        const auto startsLine = [line](std::string_view word) {
            std::string_view text = line;
            return takeWord(text, word);
        };
        constexpr std::string_view words[] = {"hide",   "show", "scale", "caption",   "header",
                                              "footer", "skin", "set",   "mainframe", "allowmixing"};
        return isAligned || line.starts_with("<style>") || std::ranges::any_of(words, startsLine);
    }

    DiagramLines m_lines;
    DiagramParser m_parser;
};

} // namespace

bool looksLikePlantUml(std::string_view text) {
    DiagramLines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
        if (opensPlantUml(*line)) {
            return true;
        }
    }
    return isBareDiagram(text);
}

FoundMachines findPlantUmlDiagrams(std::string_view text) {
    const auto joined = std::make_shared<const std::string>(withLinesJoined(text));
    std::vector<FoundMachine> found;
    DiagramLines lines(*joined);
    const auto add = [&](const std::string& name, std::size_t offset) {
        found.push_back(
            {name, offset, [joined, lines, text, name] { return PlantUmlReader(lines, text).read(name); }});
    };
    if (isBareDiagram(text)) {
        add({}, 0);
        return found;
    }
    while (const std::optional<std::string_view> opening = findStateDiagram(lines)) {
        add(nameAfter(*opening), lines.offsetOf(*opening));
    }
    if (found.empty()) {
        return Error{phrase("there is no state diagram here; a PlantUML one has a line such as [*] --> Idle "
                            "after @startuml")};
    }
    return found;
}

} // namespace statewick::importing
