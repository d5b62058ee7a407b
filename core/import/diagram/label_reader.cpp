#include "core/import/diagram/label_reader.h"

#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"
#include "core/import/code/code_reader.h"
#include "core/import/model/words.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::importing {
namespace {

bool isQuoted(std::string_view event) {
    return event.size() > 2 && event.starts_with('"') && event.ends_with('"');
}

bool listsParams(std::string_view event) {
    const std::size_t bracket = event.find('(');
    return bracket != std::string_view::npos && event.ends_with(')') &&
           isIdentifier(event.substr(0, bracket)) &&
           event.find_first_of("\"'", bracket) == std::string_view::npos &&
           !hasSigns(event.substr(bracket)) && !isDigit(event[bracket + 1]);
}

/// What has these was meant as code, so failing to read it is a loss.
bool looksLikeCode(std::string_view text) {
    return text.find_first_of("=<>|{}") != std::string_view::npos ||
           text.find("&&") != std::string_view::npos || text.find("++") != std::string_view::npos;
}

bool isCapital(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

/// `E`, `F1`, `Esc` or `B button`.
bool namesAKey(std::string_view text) {
    const std::string word = lowerCaseAscii(text);
    const bool isShort =
        text.size() == 1 || (text.size() <= 3 && word.starts_with('f') && isDigit(text.back()));
    return !text.empty() && isCapital(text[0]) &&
           (isShort || word.ends_with(" button") || word.ends_with(" key") || word.ends_with(" click") ||
            isOneOf(word,
                    {"esc", "escape", "enter", "return", "space", "tab", "shift", "ctrl", "alt", "wasd"}));
}

/// Whether a sum or a quotient stands where only a condition makes sense, as in `line-of-sight` or `on/off`.
bool takesArithmeticAsTruth(const ForeignCode& code) {
    const bool isLogic = isOneOf(code.name, {"&&", "||", "!"});
    return isLogic ? std::ranges::any_of(code.children, takesArithmeticAsTruth)
                   : code.kind == CodeShape::Binary && isOneOf(code.name, {"+", "-", "/"});
}

/// As readExpression(), but prose that only happens to parse is unreadable.
ForeignCode readCondition(std::string_view text, std::size_t offset) {
    ForeignCode code = readExpression(text, Dialect::Label, offset);
    const std::size_t percent = text.find("% ");
    const bool isShare = percent != std::string_view::npos && percent > 0 && isDigit(text[percent - 1]) &&
                         text.find_first_of("\"'") == std::string_view::npos;
    return isShare || takesArithmeticAsTruth(code) ? ForeignCode::unreadable(code.written, offset) : code;
}

/// The condition of a text such as `speed < 0` or `!locked`. Absent for anything that could name an event.
ForeignCode comparisonIn(std::string_view text, std::size_t offset) {
    ForeignCode code = hasSigns(text) ? readCondition(text, offset) : ForeignCode();
    const bool isCondition = (code.kind == CodeShape::Binary || code.kind == CodeShape::Unary) &&
                             isOneOf(code.name, {"<", "<=", ">", ">=", "==", "!=", "&&", "||", "!"});
    return isCondition ? code : ForeignCode();
}

bool looksLikeACondition(std::string_view text) {
    const std::string bare =
        withReplaced(withReplaced(text.substr(text.starts_with('=') ? 1 : 0), "->", ""), "=>", "");
    constexpr std::string_view signs[] = {"<", ">", "=", "&&", "||", "≤", "≥", "≠", "¬"};
    return text.starts_with('!') || std::ranges::any_of(signs, [&](std::string_view sign) {
               return bare.find(sign) != std::string::npos;
           });
}

ArrowLabel oneEvent(std::string_view label) {
    return {.trigger = toLiteral(onOneLine(label)),
            .loss = phrase("{} is taken whole as one event; if it holds a guard or an action, write it as "
                           "event [guard] / action()",
                           quote(label))};
}

/// `hit(damage)` is how an event with params is shown, but `move(left)` and `move(right)` are two events.
void dropListsOfParams(ForeignMachine& machine) {
    const auto nameIn = [](const std::string& event) {
        return listsParams(event) ? event.substr(0, event.find('(')) : event;
    };
    std::unordered_map<std::string, std::unordered_set<std::string>> spellings;
    for (const ForeignTransition& transition : machine.transitions) {
        for (const std::string& event : transition.on) {
            if (listsParams(event) && !event.ends_with("()")) {
                spellings[nameIn(event)].insert(event);
            }
        }
    }
    for (ForeignTransition& transition : machine.transitions) {
        for (std::string& event : transition.on) {
            if (listsParams(event) && (spellings[nameIn(event)].size() <= 1 || event.ends_with("()"))) {
                appendToNote(transition.note, std::exchange(event, nameIn(event)));
            }
        }
    }
}

ForeignCode proseCall(std::string_view text, std::size_t offset) {
    std::string words = onOneLine(text);
    return ForeignCode{CodeShape::Call, words}.readFrom(words, offset);
}

/// The delay of `after 2s`, `After 5 seconds` or `after(wait)`. Absent for prose such as `after login`.
/// Prose starts with `every` too often for anything but a duration to count after that word.
ForeignCode delayIn(std::string_view text, std::size_t offset, std::string_view word = "after") {
    constexpr std::pair<std::string_view, std::string_view> units[] = {
        {"milliseconds", "ms"}, {"msec", "ms"},  {"ms", "ms"},   {"seconds", "s"},
        {"second", "s"},        {"secs", "s"},   {"sec", "s"},   {"minutes", "min"},
        {"minute", "min"},      {"mins", "min"}, {"min", "min"}, {"s", "s"}};
    if (!takeWord(text, word) || text.empty()) {
        return {};
    }
    std::string_view inner =
        text.starts_with('(') && text.ends_with(')') ? trimmed(text.substr(1, text.size() - 2)) : text;
    const std::size_t digits = std::min(inner.find_first_not_of("0123456789."), inner.size());
    const std::string unit = lowerCaseAscii(trimmed(inner.substr(digits)));
    for (const auto& [spelled, ours] : units) {
        if (digits > 0 && unit == spelled) {
            return readExpression(std::string(inner.substr(0, digits)).append(ours), Dialect::Label, offset);
        }
    }
    if (word != "after") {
        return {};
    }
    ForeignCode code = readExpression(text, Dialect::Label, offset);
    const bool isPlainWord = code.kind == CodeShape::Name && !text.starts_with('(') &&
                             text.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string_view::npos;
    return code.kind == CodeShape::Unreadable || isPlainWord ? ForeignCode() : code;
}

/// `Esc / B button` offers two keys, and `hit / play a sound` has an action.
ArrowLabel splitAtSlash(std::string_view label, std::size_t slash, std::size_t offset) {
    const std::string_view trigger = trimmed(label.substr(0, slash));
    const std::string_view action = trimmed(label.substr(slash + 1));
    const bool isSpaced =
        trigger.size() < slash || action.size() + slash + 1 < label.size() || action.empty();
    const bool isReadable = readStatements(action, Dialect::Label, offset).kind != CodeShape::Unreadable;
    const bool isCode = looksLikeCode(action) || (isReadable && !isIdentifier(action));
    const bool mayBeProse = !isCode && !trigger.empty() && !action.empty() && !delayIn(trigger, offset);
    if (mayBeProse && !isSpaced && !isReadable) {
        return {std::string(label)};
    }
    if (mayBeProse && (namesAKey(action) || action.find(" / ") != std::string_view::npos)) {
        return oneEvent(label);
    }
    ArrowLabel parts{std::string(trigger), {}, readActionText(action, offset)};
    if (mayBeProse && (!isSpaced || (isCapital(trigger[0]) && isCapital(action[0])))) {
        parts.loss = phrase("{} is taken as an event and an action; if it is one event, put it in quotes",
                            quote(label));
    }
    return parts;
}

/// Reads on after `[a]` through `and [b] or [c]`, and returns what follows.
std::string_view readMoreGuards(std::string_view rest, ForeignCode& guard, std::size_t offset) {
    ForeignCode any{CodeShape::Binary, "||", {std::move(guard)}};
    while (true) {
        std::string_view next = trimmed(rest);
        const bool isOr = takeWord(next, "or") || takeSign(next, "||");
        if ((!isOr && !takeWord(next, "and") && !takeSign(next, "&&")) || !next.starts_with('[')) {
            break;
        }
        const Span span = labelSpans(next).guard.value_or(Span());
        if (isOr) {
            any.children.emplace_back();
        }
        any.children.back().require(readGuardText(span.of(next), offset));
        rest = next.substr(std::min(span.end + 1, next.size()));
    }
    guard = any.children.size() == 1 ? std::move(any.children[0]) : std::move(any);
    return trimmed(rest);
}

/// Events with commas between them, as opposed to a sentence.
bool isEventList(std::string_view text) {
    return std::ranges::all_of(eventSpans(text), [text](const Span& span) {
        const std::string_view event = trimmed(span.of(text));
        return isQuoted(event) || listsParams(event) ||
               (!event.empty() && event.find_first_of(" \n") == std::string_view::npos);
    });
}

} // namespace

bool needsQuotesAsEvent(std::string_view text) {
    return looksLikeACondition(text) || isPlaceholder(text);
}

bool isPlaceholder(std::string_view cell) {
    return isOneOf(plainSpelling(cell), {"", "—", "–", "n/a", "#n/a", "n.a.", "none", "(none)", "<none>",
                                         "nil", "null", "nothing"});
}

bool isComparison(std::string_view text) {
    return static_cast<bool>(comparisonIn(text, 0));
}

std::optional<bool> answerIn(std::string_view text) {
    const std::string word = lowerCaseAscii(text);
    return isOneOf(word, {"yes", "y", "true"})   ? std::optional(true)
           : isOneOf(word, {"no", "n", "false"}) ? std::optional(false)
                                                 : std::nullopt;
}

bool meansElse(std::string_view text) {
    const std::string word = lowerCaseAscii(trimmed(text));
    return word == "else" || word == "otherwise";
}

ArrowLabel readArrowLabel(std::string_view label, std::size_t offset) {
    label = trimmed(label);
    const LabelSpans spans = labelSpans(label);
    if (spans.trigger.end == label.size() || comparisonIn(label, offset)) {
        return {std::string(label)};
    }
    if (!spans.guard) {
        return splitAtSlash(label, spans.trigger.end, offset);
    }
    ArrowLabel parts{std::string(trimmed(spans.trigger.of(label)))};
    const std::string_view guard = trimmed(spans.guard->of(label));
    if (spans.guard->end >= label.size()) {
        // The bracket never closes, and a condition must not turn into part of a name.
        parts.guard = ForeignCode::unreadable(std::string(guard), offset);
        return parts;
    }
    std::string_view rest = trimmed(label.substr(spans.guard->end + 1));
    if (parts.trigger.empty() && delayIn(guard, offset) && (rest.empty() || rest.starts_with('/'))) {
        parts.trigger = guard;
    } else if (meansElse(guard)) {
        parts.isElse = true;
    } else {
        parts.guard = readGuardText(guard, offset);
        rest = parts.guard ? readMoreGuards(rest, parts.guard, offset) : rest;
    }
    const bool goesOn = !rest.empty() && !rest.starts_with('/');
    if ((namesAKey(guard) && !rest.starts_with('/')) ||
        (goesOn && !parts.trigger.empty() && !hasSigns(guard))) {
        return oneEvent(label);
    }
    if (goesOn) {
        // The guard came first, or in the middle.
        const std::size_t slash = std::min(rest.find('/'), rest.size());
        parts.trigger = onOneLine(parts.trigger + ' ' + std::string(rest.substr(0, slash)));
        rest = rest.substr(slash);
        parts.loss = phrase("{} is taken as the event {} with a guard; if it is one event, put it in quotes",
                            quote(label), quote(parts.trigger));
    }
    parts.action = readActionText(rest.substr(rest.empty() ? 0 : 1), offset);
    return parts;
}

void applyLabel(ArrowLabel label, ForeignTransition& transition) {
    const std::string_view trigger = trimmed(label.trigger);
    transition.guard = std::move(label.guard);
    transition.action = std::move(label.action);
    if (!label.loss.empty()) {
        transition.losses.push_back(std::move(label.loss));
    }
    const ForeignCode period = delayIn(trigger, transition.offset, "every");
    transition.repeats =
        period.kind == CodeShape::Literal && period.literal.type() == Type::Int && period.literal.asInt() > 0;
    transition.after = transition.repeats ? period : delayIn(trigger, transition.offset);
    if (std::string_view time = trigger; takeWord(time, "after") && !time.empty() && isDigit(time[0]) &&
                                         (!transition.after || lacksUnit(time))) {
        transition.losses.push_back(
            transition.after
                ? phrase("{} has no unit, and is taken as milliseconds; write ms, s or min", quote(trigger))
                : phrase("{} is taken as an event; if it is a delay, write it as in: after 1.5s",
                         quote(trigger)));
    }
    if (transition.after || trigger.empty() || meansNoEvent(trigger)) {
        return;
    }
    if (ForeignCode condition = comparisonIn(trigger, transition.offset)) {
        if (transition.guard) {
            condition.require(std::move(transition.guard));
        }
        transition.guard = std::move(condition);
        // With no event to wait for, it would go round for ever.
        if (transition.to == transition.from) {
            transition.on = {std::string(tickEventName)};
        }
        return appendToNote(transition.note, phrase("Written as: {}", trigger));
    }
    transition.on = isEventList(trigger) ? parseNameList(trigger, false) : std::vector{onOneLine(trigger)};
    const auto isDoubtful = [trigger](const Span& span) {
        const std::string_view event = trimmed(span.of(trigger));
        return !isQuoted(event) && looksLikeACondition(event);
    };
    if (std::ranges::any_of(eventSpans(trigger), isDoubtful)) {
        transition.losses.push_back(phrase(
            "{} is taken whole as an event, since it cannot be read as a condition; if it is one, write "
            "it as a guard",
            quote(trigger)));
    }
}

ForeignCode readGuardText(std::string_view text, std::size_t offset) {
    text = trimmed(text);
    if (text.empty()) {
        return {};
    }
    ForeignCode code = readCondition(text, offset);
    if (code.kind != CodeShape::Unreadable) {
        return code;
    }
    // In `!door.isShut` there is no doubt what is negated.
    const bool isNegated =
        text.starts_with('!') && text.size() > 1 && text.find_first_of(" \n") == std::string_view::npos;
    const std::string_view words = text.substr(isNegated ? 1 : 0);
    if (looksLikeCode(words) || hasSigns(words)) {
        return code;
    }
    return isNegated ? ForeignCode::holding(CodeShape::Unary, "!", proseCall(words, offset))
                           .readFrom(std::string(text), offset)
                     : proseCall(words, offset);
}

ForeignCode readActionText(std::string_view text, std::size_t offset) {
    text = trimmed(text);
    if (text.starts_with('{') && text.ends_with('}') && !text.starts_with("{{")) {
        text = trimmed(text.substr(1, text.size() - 2));
    }
    if (text.empty()) {
        return {};
    }
    if (ForeignCode code = readStatements(text, Dialect::Label, offset);
        code.kind != CodeShape::Unreadable || text.find('{') != std::string_view::npos) {
        return code;
    }
    ForeignCode block;
    for (const std::string& line : split(withReplaced(text, ";", "\n"), '\n')) {
        for (const Span& span : eventSpans(line)) {
            if (const std::string_view part = trimmed(span.of(line)); !part.empty()) {
                ForeignCode code = readStatements(part, Dialect::Label, offset);
                block.append(code.kind != CodeShape::Unreadable || looksLikeCode(part)
                                 ? code
                                 : proseCall(part, offset));
            }
        }
    }
    return block;
}

ForeignCode* blockNamed(std::string_view word, ForeignState& state) {
    const std::string name = plainSpelling(trimmed(word));
    if (name == "entry" || name == "enter" || name == "onentry" || name == "onenter") {
        return &state.entry;
    }
    if (name == "exit" || name == "onexit") {
        return &state.exit;
    }
    return name == "tick" || name == "do" || name == "during" ? &state.tick : nullptr;
}

bool namesABlock(std::string_view word) {
    ForeignState any;
    return blockNamed(word, any) != nullptr;
}

void settleEvents(ForeignMachine& machine) {
    if (!machine.own) {
        dropListsOfParams(machine);
    }
    std::unordered_set<std::string> heard;
    std::unordered_set<std::string> labels;
    for (const ForeignTransition& transition : machine.transitions) {
        heard.insert(transition.on.begin(), transition.on.end());
    }
    const auto noteLabel = [&](const ForeignCode& part) {
        if (part.kind == CodeShape::Label) {
            labels.insert(part.name);
        }
    };
    machine.forEachPartOfCode(noteLabel);
    const auto reread = [&](ForeignCode& part) {
        const bool sends = part.kind == CodeShape::Send || part.kind == CodeShape::Raise;
        const auto isHeard = [&](const std::string& pattern) { return heard.contains(pattern); };
        if (sends && part.children.empty() && std::ranges::none_of(patternsCovering(part.name), isHeard)) {
            part = {CodeShape::Call, (part.kind == CodeShape::Send ? "send " : "raise ") + part.name};
        } else if (part.kind == CodeShape::Cancel && !labels.contains(part.name)) {
            part = {CodeShape::Call, "cancel " + part.name};
        }
    };
    machine.forEachPartOfCode(reread);
}

} // namespace statewick::importing
