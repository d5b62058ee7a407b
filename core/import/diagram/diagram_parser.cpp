#include "core/import/diagram/diagram_parser.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/diagram/label_reader.h"
#include "core/import/model/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::importing {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct ArrowSign {
    std::size_t length;
    bool pointsBack;
};

/// PlantUML's way to nudge its layout.
bool isHiddenArrow(std::string_view sign) {
    return sign.find("hidden") != nowhere;
}

/// `-->`, `->`, `<--`, or PlantUML's `-[#red]left->`, at the very start of the text.
std::optional<ArrowSign> arrowAt(std::string_view text) {
    constexpr std::size_t longestArrow = 100;
    text = text.substr(0, longestArrow);
    const bool pointsBack = text.starts_with('<');
    std::size_t length = pointsBack ? 1 : 0;
    const auto skip = [&](std::size_t end) { length = std::min(end, text.size()); };
    const auto skipStyle = [&] {
        if (text.substr(length).starts_with('[') && text.find(']', length) != nowhere) {
            skip(text.find(']', length) + 1);
        }
    };
    if (!text.substr(length).starts_with('-')) {
        return std::nullopt;
    }
    skip(text.find_first_not_of('-', length));
    const std::size_t plainLength = length;
    skipStyle();
    for (const std::string_view way : {"left", "right", "up", "down", "le", "ri", "do", "l", "r", "u", "d"}) {
        const std::string_view after = text.substr(std::min(length + way.size(), text.size()));
        if (text.substr(length).starts_with(way) &&
            (after.starts_with('-') || after.starts_with('[') || after.starts_with('>'))) {
            length += way.size();
            break;
        }
    }
    skipStyle();
    skip(text.find_first_not_of('-', length));
    if (pointsBack) {
        return ArrowSign{text[length - 1] == '-' ? length : plainLength, true};
    }
    if (!text.substr(length).starts_with('>')) {
        return std::nullopt;
    }
    return ArrowSign{length + (text.substr(length).starts_with(">o ") ? 2 : 1), false};
}

std::string_view takeFirst(std::string_view& rest, std::size_t length) {
    const std::string_view taken = rest.substr(0, length);
    rest = trimmed(rest.substr(taken.size()));
    return taken;
}

std::string_view takeId(std::string_view& rest) {
    std::size_t length = 0;
    while (length < rest.size() && std::string_view(" \t:;{}[\"<").find(rest[length]) == nowhere &&
           !rest.substr(length).starts_with("%%") && !(rest[length] == '-' && arrowAt(rest.substr(length)))) {
        ++length;
    }
    return takeFirst(rest, length);
}

std::optional<std::string_view> takeQuoted(std::string_view& rest) {
    const std::size_t end = rest.starts_with('"') ? rest.find('"', 1) : nowhere;
    return end == nowhere ? std::nullopt : std::optional(takeFirst(rest, end + 1).substr(1, end - 1));
}

/// With `#59` or `&lt`, which a semicolon would complete.
bool endsWithEntity(std::string_view text) {
    while (!text.empty() && isWordByte(text.back())) {
        text.remove_suffix(1);
    }
    return text.ends_with('#') || text.ends_with('&');
}

bool endsNote(std::string_view line) {
    return withReplaced(lowerCaseAscii(line), " ", "") == "endnote";
}

} // namespace

bool isAboutAState(std::string_view line) {
    takeId(line);
    return arrowAt(line) || line.starts_with(':');
}

void DiagramParser::fail(std::string_view where, std::string message) {
    if (!m_error) {
        m_error = errorAt(m_written, m_lines.offsetOf(where), std::move(message));
    }
}

void DiagramParser::readLine(std::string_view line) {
    m_openedOnThisLine = 0;
    for (std::string_view rest = line; !rest.empty() && !rest.starts_with("%%") && !m_error;) {
        const std::string_view statement = rest;
        if (!readStatement(rest)) {
            machine().lose(
                {m_diagram.areas[area()].owner}, m_lines.offsetOf(statement),
                phrase("{} is not understood, and is left out; write it as A --> B : label, or as state A",
                       quote(statement)),
                std::string(statement));
            if (line.ends_with('{')) {
                openGroup(line);
            }
            return;
        }
    }
}

void DiagramParser::readComment(std::string_view comment) {
    m_ownComments.read(comment, m_lines.offsetOf(comment), machine());
}

bool DiagramParser::readStatement(std::string_view& rest) {
    const std::string_view start = rest;
    std::string_view words = rest;
    if (takeSign(rest, ";")) {
        return true;
    }
    if (takeSign(rest, "}")) {
        close(start);
    } else if (takeWord(words, "end") && takeWord(words, "state")) {
        rest = words;
        close(start);
    } else if (takeSign(rest, "{")) {
        open(m_lastState, start);
    } else if (rest.size() > 1 &&
               (rest.find_first_not_of('-') == nowhere || rest.find_first_not_of('|') == nowhere)) {
        rest = {};
        divide(start);
    } else if (isAboutAState(rest)) {
        return readArrowOrDescription(rest);
    } else if (takeWord(rest, "state")) {
        return readDeclaration(rest);
    } else {
        return takeWord(rest, "note") ? readNote(rest) : readArrowOrDescription(rest);
    }
    return true;
}

/// Stereotypes, colours, classes and tags. Gives the last stereotype.
std::string_view DiagramParser::takeDecorations(std::string_view& rest) const {
    std::string_view stereotype;
    while (!rest.empty()) {
        const std::size_t end = rest.substr(0, 200).find(rest.starts_with("[[") ? "]]" : ">>");
        if ((rest.starts_with("<<") || rest.starts_with("[[")) && end != nowhere) {
            stereotype = trimmed(takeFirst(rest, end + 2).substr(2, end - 2));
        } else if (takeSign(rest, ":::")) {
            takeId(rest);
        } else if (m_isPlantUml && (rest[0] == '#' || rest[0] == '$')) {
            takeFirst(rest, rest.find_first_of(" \t{"));
        } else {
            break;
        }
    }
    return stereotype;
}

std::string DiagramParser::takeLabel(std::string_view& rest) {
    std::size_t end = nowhere;
    // Mermaid ends a label at any semicolon. Only before an arrow can that be what was meant.
    for (std::size_t at = m_isPlantUml ? nowhere : rest.find(';'); at < end; at = rest.find(';', at + 1)) {
        constexpr std::size_t longestEnd = 200;
        std::string_view next = trimmed(rest.substr(at + 1, longestEnd));
        end = !takeEnd(next).empty() && next.starts_with("-->") && !endsWithEntity(rest.substr(0, at)) ? at
                                                                                                       : end;
    }
    end = m_isPlantUml ? end : std::min(end, rest.substr(0, end).find(" %%"));
    // In `state A { B --> C : go }` the brace is not part of the label.
    if (m_openedOnThisLine > 0 && rest.substr(0, end).find('{') == nowhere) {
        end = std::min(end, rest.substr(0, end).find('}'));
    }
    const std::string_view written = takeFirst(rest, end);
    std::string label = shownText(written, m_isPlantUml);
    if (label.ends_with(';') && written.ends_with(';') && !written.ends_with("#59;")) {
        label.pop_back();
    }
    return label;
}

bool DiagramParser::readDeclaration(std::string_view& rest) {
    std::optional<std::string_view> shown = takeQuoted(rest);
    std::string_view id = shown ? *shown : takeId(rest);
    if (takeWord(rest, "as")) {
        const std::optional<std::string_view> quoted = shown ? std::nullopt : takeQuoted(rest);
        shown = quoted.value_or(id);
        id = quoted ? id : takeId(rest);
    }
    if (id.empty()) {
        return false;
    }
    const StateNumber number = mention(id, true);
    m_diagram.show(number, shownText(shown.value_or(""), m_isPlantUml));
    applyStereotype(number, takeDecorations(rest));
    if (const std::string_view start = rest; takeSign(rest, ":")) {
        describe(number, takeLabel(rest), m_lines.offsetOf(start));
    } else if (m_isPlantUml && takeWord(rest, "begin")) {
        open(number, start);
    }
    return rest.empty() || std::string_view("{};%").find(rest[0]) != nowhere;
}

void DiagramParser::applyStereotype(StateNumber state, std::string_view stereotype) {
    const std::string word = lowerCaseAscii(stereotype);
    StateKind& kind = machine().states[state].kind;
    if (word == "fork" || word == "join") {
        m_diagram.boxes[state].role = word == "fork" ? Diagram::Role::Fork : Diagram::Role::Join;
        kind = StateKind::Choice;
    } else if (word == "start") {
        m_diagram.boxes[state].role = Diagram::Role::Start;
        kind = StateKind::Choice;
        m_diagram.arrows.push_back(
            {Diagram::startOrEnd, state, {}, machine().states[state].offset, m_diagram.boxes[state].area});
    } else if (word == "choice" || word == "junction" || word == "entrypoint" || word == "exitpoint" ||
               word.ends_with("putpin") || word.starts_with("expansion")) {
        kind = StateKind::Choice;
    } else if (word == "history" || word == "history*") {
        kind = word == "history" ? StateKind::History : StateKind::DeepHistory;
    } else if (word == "end") {
        kind = StateKind::Final;
    }
}

void DiagramParser::describe(StateNumber state, const std::string& text, std::size_t offset) {
    for (std::string& line : split(text, '\n')) {
        m_diagram.arrows.push_back({state, noSuchState, std::move(line), offset, area()});
    }
}

/// `A`, `"A b"`, `[*]`, `[H]` or `A[H*]`.
std::string_view DiagramParser::takeEnd(std::string_view& rest) const {
    const std::string_view start = rest;
    if (const std::optional<std::string_view> quoted = takeQuoted(rest)) {
        return *quoted;
    }
    std::size_t length = takeId(rest).size();
    for (const std::string_view mark : {"[*]", "[H]", "[H*]"}) {
        if (start.substr(length).starts_with(mark) && (length == 0 || mark != "[*]")) {
            length += mark.size();
            break;
        }
    }
    rest = start;
    return takeFirst(rest, length);
}

bool DiagramParser::tiesANote(std::string_view first, std::string_view rest) const {
    if (m_noteIds.empty() || (!rest.starts_with('.') && !rest.starts_with('-'))) {
        return false;
    }
    const std::string_view ends = trimmed(rest.substr(0, rest.find_first_of(":;")));
    return m_noteIds.contains(std::string(first)) ||
           m_noteIds.contains(std::string(ends.substr(ends.find_last_of(" .>") + 1)));
}

bool DiagramParser::readArrowOrDescription(std::string_view& rest) {
    const std::size_t offset = m_lines.offsetOf(rest);
    const std::string_view first = takeEnd(rest);
    const std::string_view stereotype = takeDecorations(rest);
    if (first.empty()) {
        return false;
    }
    if (m_isPlantUml && rest.starts_with('x') && arrowAt(rest.substr(1))) {
        rest.remove_prefix(1);
    }
    const std::optional<ArrowSign> sign = arrowAt(rest);
    if (tiesANote(first, rest)) {
        rest = {};
        return true;
    }
    if (!sign) {
        const bool isDescribed = takeSign(rest, ":");
        if (first == "[*]" ||
            (!isDescribed && !rest.empty() && std::string_view("{};%").find(rest[0]) == nowhere)) {
            return false;
        }
        const StateNumber state = endNamed(first);
        applyStereotype(state, stereotype);
        if (isDescribed) {
            describe(state, takeLabel(rest), offset);
        }
        return true;
    }
    const bool isHidden = isHiddenArrow(takeFirst(rest, sign->length));
    const std::string_view second = takeEnd(rest);
    const std::string_view secondStereotype = takeDecorations(rest);
    const bool isLabelled = takeSign(rest, ":");
    if (second.empty() ||
        (!isLabelled && !rest.empty() && std::string_view("};%").find(rest[0]) == nowhere)) {
        return false;
    }
    Diagram::Arrow arrow{endNamed(first), endNamed(second), isLabelled ? takeLabel(rest) : "", offset,
                         area()};
    for (const auto& [end, word] :
         {std::pair(arrow.from, stereotype), std::pair(arrow.to, secondStereotype)}) {
        if (end != Diagram::startOrEnd) {
            applyStereotype(end, word);
        }
    }
    if (sign->pointsBack) {
        std::swap(arrow.from, arrow.to);
    }
    arrow.isInternal = m_ownComments.takeInternal();
    arrow.resumes = m_ownComments.takeResume();
    if (!isHidden) {
        m_diagram.arrows.push_back(std::move(arrow));
    }
    return true;
}

std::string DiagramParser::takeNoteText(std::string_view& rest, std::string_view start) {
    takeDecorations(rest);
    if (takeSign(rest, ":")) {
        return takeLabel(rest);
    }
    const std::string firstLine(takeFirst(rest, nowhere));
    const std::optional<std::string> lines = m_lines.takeUntil(endsNote);
    if (!lines) {
        fail(start, phrase("this note never ends; close it with a line that says: end note"));
    }
    return shownText(firstLine + '\n' + lines.value_or(""), m_isPlantUml);
}

bool DiagramParser::readNote(std::string_view& rest) {
    const std::string_view start = rest;
    if (rest.empty()) {
        return false;
    }
    const std::optional<std::string_view> floating = takeQuoted(rest);
    if (takeWord(rest, "as")) {
        m_noteIds.emplace(takeId(rest));
        const std::string text = floating ? shownText(*floating, m_isPlantUml) : takeNoteText(rest, start);
        appendToNote(machine().states[m_diagram.areas[area()].owner].note, text);
        rest = {};
        return true;
    }
    const bool hasSide = takeWord(rest, "left") || takeWord(rest, "right") || takeWord(rest, "top") ||
                         takeWord(rest, "bottom");
    const bool hasSubject = takeWord(rest, "of") || takeWord(rest, "on");
    if (!hasSide && !hasSubject) {
        return false;
    }
    if (hasSubject && m_isPlantUml && !m_diagram.arrows.empty() && takeWord(rest, "link")) {
        appendToNote(m_diagram.arrows.back().note, takeNoteText(rest, start));
        return true;
    }
    const std::string_view id = hasSubject ? takeEnd(rest) : "";
    const StateNumber state = id.empty() ? m_lastState : std::max(endNamed(id), topState);
    const std::string text = takeNoteText(rest, start);
    if (m_isPlantUml) {
        appendToNote(machine().states[state].note, text);
    } else {
        m_diagram.arrows.push_back({.from = state,
                                    .label = text,
                                    .offset = m_lines.offsetOf(start),
                                    .area = area(),
                                    .isNote = true});
    }
    return true;
}

void DiagramParser::open(StateNumber state, std::string_view where) {
    if (m_open.size() >= bounds::nesting) {
        return fail(where, nestedTooDeeply());
    }
    m_open.push_back({m_diagram.firstAreaOf(state, m_lines.offsetOf(where)), m_lines.offsetOf(where)});
    ++m_openedOnThisLine;
}

void DiagramParser::openGroup(std::string_view line) {
    m_open.push_back({area(), m_lines.offsetOf(line)});
}

void DiagramParser::close(std::string_view where) {
    if (m_open.empty()) {
        return fail(where, phrase("this closes nothing; remove it, or open a state with { before it"));
    }
    m_open.pop_back();
    --m_openedOnThisLine;
}

void DiagramParser::divide(std::string_view where) {
    const StateNumber owner = m_diagram.areas[area()].owner;
    const int added = static_cast<int>(m_diagram.areas.size());
    m_diagram.areas.push_back({owner, m_lines.offsetOf(where)});
    m_diagram.boxes[owner].areas.push_back(added);
    (m_open.empty() ? m_topArea : m_open.back().area) = added;
}

StateNumber DiagramParser::endNamed(std::string_view word) {
    if (word == "[*]") {
        return Diagram::startOrEnd;
    }
    const bool isDeep = word.ends_with("[H*]");
    if (!isDeep && !word.ends_with("[H]")) {
        return mention(word, false);
    }
    const std::size_t offset = m_lines.offsetOf(word);
    const std::string_view owner = word.substr(0, word.rfind('['));
    const int home = owner.empty() ? area() : m_diagram.firstAreaOf(mention(owner, false), offset);
    const auto [history, isNew] = m_histories.try_emplace(fmt::format("{} {}", home, isDeep));
    if (isNew) {
        history->second = m_diagram.addBox(isDeep ? "Deep history" : "History", home, offset,
                                           isDeep ? StateKind::DeepHistory : StateKind::History);
    }
    return history->second;
}

/// PlantUML's `Parent.Child`, which makes whichever of them is new.
StateNumber DiagramParser::mentionPath(std::string_view id) {
    StateNumber state = noSuchState;
    int depth = 0;
    for (std::string_view rest = id; !rest.empty() && !m_error; rest.remove_prefix(rest.empty() ? 0 : 1)) {
        const std::string_view key = rest.substr(0, rest.find('.'));
        rest.remove_prefix(key.size());
        if (state == noSuchState) {
            state = mention(key, false);
            continue;
        }
        const int home = m_diagram.firstAreaOf(state, m_lines.offsetOf(key));
        const StateNumber known = machine().stateWithKey(std::string(key));
        const bool isThere =
            known != noSuchState && m_diagram.areas[m_diagram.boxes[known].area].owner == state;
        const auto [child, isNew] = m_children.try_emplace({state, key}, known);
        if (isNew && !isThere) {
            child->second = addState(key, home);
        }
        state = child->second;
        if (++depth >= bounds::nesting) {
            fail(id, nestedTooDeeply());
        }
    }
    return std::max(state, topState);
}

StateNumber DiagramParser::addState(std::string_view id, int home) {
    const StateNumber state = m_diagram.addBox(std::string(id), home, m_lines.offsetOf(id));
    m_diagram.boxes[state].id = id;
    machine().keys.emplace(id, state);
    return state;
}

/// In Mermaid a state belongs to the last other state that it is named in. PlantUML leaves it where it was
/// first named, but moves one that was outside any state to where it is declared.
StateNumber DiagramParser::mention(std::string_view id, bool isDeclared) {
    const bool isPath = m_isPlantUml && m_readsPaths && id.find('.') != nowhere && !id.starts_with('.') &&
                        !id.ends_with('.') && id.find("..") == nowhere && id.find(' ') == nowhere;
    StateNumber state = isPath ? mentionPath(id) : machine().stateWithKey(std::string(id));
    if (state == noSuchState) {
        state = addState(id, area());
    } else if (!isPath && m_diagram.areas[area()].owner != topState &&
               (!m_isPlantUml ||
                (isDeclared && m_diagram.areas[m_diagram.boxes[state].area].owner == topState))) {
        m_diagram.moveBox(state, area());
    }
    if (machine().stateCount() > bounds::states + 1) {
        fail(id, tooManyStates());
    }
    m_lastState = state;
    return state;
}

Result<ForeignMachine> DiagramParser::finish() {
    if (!m_open.empty()) {
        fail(m_lines.text().substr(m_open.back().offset),
             phrase("this is never closed; add a } after what it holds"));
    }
    m_ownComments.applyTo(machine());
    return m_error ? *m_error : machineOfDiagram(std::move(m_diagram), m_written);
}

} // namespace statewick::importing
