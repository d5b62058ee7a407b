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

/// What has these was meant as code, so failing to read it is a loss.
bool looksLikeCode(std::string_view text) {
    return text.find_first_of("=<>|{}") != std::string_view::npos ||
           text.find("&&") != std::string_view::npos || text.find("++") != std::string_view::npos;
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
        const bool isQuoted = event.size() > 2 && event.starts_with('"') && event.ends_with('"');
        const std::size_t bracket = event.find('(');
        const bool listsParams = bracket != std::string_view::npos && event.ends_with(')') &&
                                 isIdentifier(event.substr(0, bracket)) &&
                                 event.find_first_of("=\"'", bracket) == std::string_view::npos;
        return isQuoted || listsParams ||
               (!event.empty() && event.find_first_of(" \n") == std::string_view::npos);
    });
}

} // namespace

bool meansElse(std::string_view text) {
    const std::string word = lowerCaseAscii(trimmed(text));
    return word == "else" || word == "otherwise";
}

ArrowLabel readArrowLabel(std::string_view label, std::size_t offset) {
    label = trimmed(label);
    const LabelSpans spans = labelSpans(label);
    ArrowLabel parts{std::string(trimmed(spans.trigger.of(label)))};
    std::string_view rest = label.substr(spans.trigger.end);
    if (spans.guard) {
        const std::string_view guard = trimmed(spans.guard->of(label));
        if (spans.guard->end >= label.size()) {
            // The bracket never closes, and a condition must not turn into part of a name.
            parts.guard = ForeignCode::unreadable(std::string(guard), offset);
            return parts;
        }
        rest = trimmed(label.substr(spans.guard->end + 1));
        if (parts.trigger.empty() && delayIn(guard, offset) && (rest.empty() || rest.starts_with('/'))) {
            parts.trigger = guard;
        } else if (meansElse(guard)) {
            parts.isElse = true;
        } else {
            parts.guard = readGuardText(guard, offset);
            rest = parts.guard ? readMoreGuards(rest, parts.guard, offset) : rest;
        }
        if (!rest.empty() && !rest.starts_with('/')) {
            // The guard came first, or in the middle.
            const std::size_t slash = std::min(rest.find('/'), rest.size());
            parts.trigger = onOneLine(parts.trigger + ' ' + std::string(rest.substr(0, slash)));
            rest = rest.substr(slash);
        }
    } else if (!rest.empty() && !parts.trigger.empty()) {
        const bool isSpaced = label[spans.trigger.end - 1] == ' ' || label[spans.trigger.end - 1] == '\n' ||
                              rest.starts_with("/ ") || rest.size() == 1;
        const bool isCode =
            readStatements(rest.substr(1), Dialect::Label, offset).kind != CodeShape::Unreadable;
        if (!isSpaced && !isCode && !looksLikeCode(rest)) {
            return {std::string(label)};
        }
    }
    parts.action = readActionText(rest.substr(rest.empty() ? 0 : 1), offset);
    return parts;
}

void readTrigger(std::string_view trigger, ForeignTransition& transition) {
    trigger = trimmed(trigger);
    const ForeignCode period = delayIn(trigger, transition.offset, "every");
    transition.repeats =
        period.kind == CodeShape::Literal && period.literal.type() == Type::Int && period.literal.asInt() > 0;
    transition.after = transition.repeats ? period : delayIn(trigger, transition.offset);
    if (transition.after || trigger.empty() || meansNoEvent(trigger)) {
        return;
    }
    transition.on = isEventList(trigger) ? parseEventList(trigger) : std::vector{onOneLine(trigger)};
    for (std::string& event : transition.on) {
        const bool isKnown = event == tickEventName || event == ownDoneEventName ||
                             event == failedEventName || !event.starts_with('@');
        event = isKnown && !event.empty() ? event : identifierFrom(event);
    }
    if (trigger.ends_with(')') && isEventList(trigger)) {
        appendToNote(transition.note, trigger);
    }
}

ForeignCode readGuardText(std::string_view text, std::size_t offset) {
    text = trimmed(text);
    if (text.empty()) {
        return {};
    }
    ForeignCode code = readExpression(text, Dialect::Label, offset);
    return code.kind != CodeShape::Unreadable || looksLikeCode(text) ? code : proseCall(text, offset);
}

ForeignCode readActionText(std::string_view text, std::size_t offset) {
    text = trimmed(text);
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
    const std::string name = withReplaced(withReplaced(lowerCaseAscii(trimmed(word)), " ", ""), "_", "");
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

void readUnheardEventsAsProse(ForeignMachine& machine) {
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
