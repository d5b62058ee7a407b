#include "core/chart/label.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>
#include <cctype>

namespace statewick::inline charts {
namespace {

constexpr std::string_view afterWord = "after ";
constexpr std::string_view everyWord = "every ";
static_assert(afterWord.size() == everyWord.size());
constexpr std::string_view cooldownWord = "cooldown ";
constexpr std::string_view onceWord = "once";
constexpr std::string_view blanks = " \t\r\n";

bool isPartOfWord(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    return code >= 0x80 || std::isalnum(code) != 0;
}

/// The first of `wanted` that is outside quotes and brackets, or the length of the text.
/// A quote opens a string only at the start of a word, so that `hero's turn` needs no escaping.
std::size_t findOutsideQuotes(std::string_view text, std::string_view wanted, std::size_t from = 0) {
    int open = 0;
    char closingQuote = 0;
    for (std::size_t offset = from; offset < text.size(); ++offset) {
        const char byte = text[offset];
        const bool startsWord = offset == 0 || !isPartOfWord(text[offset - 1]);
        if (closingQuote != 0) {
            offset += byte == '\\' ? 1 : 0;
            closingQuote = byte == closingQuote ? '\0' : closingQuote;
        } else if (open == 0 && wanted.find(byte) != std::string_view::npos) {
            return offset;
        } else if ((byte == '"' || byte == '\'') && startsWord) {
            closingQuote = byte;
        } else if (byte == '(' || byte == '[') {
            ++open;
        } else if ((byte == ')' || byte == ']') && open > 0) {
            --open;
        }
    }
    return text.size();
}

bool startsRepeat(std::string_view trigger) {
    return lowerCaseAscii(trigger.substr(0, everyWord.size())) == everyWord;
}

bool startsDelay(std::string_view trigger) {
    return startsRepeat(trigger) || lowerCaseAscii(trigger.substr(0, afterWord.size())) == afterWord;
}

bool startsCooldown(std::string_view item) {
    return lowerCaseAscii(item.substr(0, cooldownWord.size())) == cooldownWord;
}

bool meansOnce(std::string_view item) {
    return lowerCaseAscii(item) == onceWord;
}

std::string withComma(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + ", " + second;
}

std::string eventText(const std::string& event) {
    const bool isLabelWord =
        startsCooldown(event) || meansOnce(event) || event == taskDoneWords || event == taskFailedWords;
    const bool isPlain = !event.empty() && event == trimmed(event) && !startsDelay(event) &&
                         !meansNoEvent(event) && event != "after" && event != "every" && !isLabelWord &&
                         event.find_first_of(",/[]()\"'\n") == std::string::npos;
    return isPlain ? event : toLiteral(event);
}

/// `/` and `[` end the trigger, so a delay that has them goes in brackets.
std::string delayText(const std::string& delay) {
    if (lacksUnit(delay)) {
        return std::string(trimmed(delay)) + "ms";
    }
    return findOutsideQuotes(delay, "/[") == delay.size() ? delay : '(' + delay + ')';
}

std::string cooldownText(const Transition& transition) {
    return transition.cooldown.empty() ? std::string()
                                       : delayText(onOneLine(transition.cooldown, CodeKind::Expression));
}

/// The limit stays in the trigger.
LabelParts splitLabel(std::string_view label) {
    const auto part = [label](std::optional<Span> span) {
        return std::string(trimmed(span.value_or(Span()).of(label)));
    };
    const LabelSpans spans = labelSpans(label);
    return {part(spans.trigger), part(spans.guard), part(spans.action)};
}

} // namespace

std::string onOneLine(const std::string& code, CodeKind kind) {
    if (code.find('\n') == std::string::npos) {
        return code;
    }
    std::string line;
    std::size_t copied = 0;
    int openBrackets = 0;
    const std::vector<Token> tokens = tokenize(code);
    const Token* previous = nullptr;
    for (const Token& token : tokens) {
        if (token.kind == Token::Kind::LineEnd || token.kind == Token::Kind::End) {
            continue;
        }
        const std::string_view gap = std::string_view(code).substr(copied, token.span.begin - copied);
        if (previous && gap.find('\n') != std::string_view::npos) {
            const bool separates = kind == CodeKind::Block && openBrackets == 0 &&
                                   !awaitsOperand(*previous) && !token.is("else") && !token.is("{") &&
                                   !token.is("}");
            line += separates ? "; " : " ";
        } else if (previous) {
            line += gap;
        }
        const std::string written = code.substr(token.span.begin, token.span.end - token.span.begin);
        const bool spansLines = token.kind == Token::Kind::String && written.find('\n') != std::string::npos;
        line += spansLines ? toLiteral(token.text) : written;
        openBrackets += token.is("(") || token.is("[") ? 1 : 0;
        openBrackets -= token.is(")") || token.is("]") ? 1 : 0;
        copied = token.span.end;
        previous = &token;
    }
    return line;
}

LabelSpans labelSpans(std::string_view label) {
    std::size_t offset = findOutsideQuotes(label, "[/");
    LabelSpans spans{{0, offset}};
    if (label.substr(offset).starts_with('[')) {
        const std::size_t end = findOutsideQuotes(label, "]", offset + 1);
        spans.guard = {offset + 1, end};
        offset = end + 1;
    }
    offset = label.find_first_not_of(blanks, offset);
    if (offset != std::string_view::npos) {
        spans.action = {offset + (label[offset] == '/' ? 1 : 0), label.size()};
    }
    return spans;
}

TriggerSpans triggerSpans(std::string_view trigger) {
    TriggerSpans spans{{0, trigger.size()}};
    for (std::vector<Span> items = eventSpans(trigger); !items.empty(); items.pop_back()) {
        const Span item = items.back();
        const std::size_t start = std::min(trigger.find_first_not_of(blanks, item.begin), item.end);
        const std::string_view text = Span{start, item.end}.of(trigger);
        if (!spans.isOnce && meansOnce(trimmed(text))) {
            spans.isOnce = true;
        } else if (!spans.cooldown && startsCooldown(trimmed(text))) {
            spans.cooldown = {start + cooldownWord.size(), item.end};
        } else {
            break;
        }
        spans.cause.end = std::max<std::size_t>(item.begin, 1) - 1;
    }
    return spans;
}

std::optional<Span> delaySpan(std::string_view trigger) {
    const std::size_t start = trigger.find_first_not_of(blanks);
    if (start == std::string_view::npos || !startsDelay(trigger.substr(start))) {
        return std::nullopt;
    }
    return Span{start + afterWord.size(), trigger.size()};
}

std::vector<Span> eventSpans(std::string_view text) {
    std::vector<Span> spans;
    for (std::size_t start = 0; start <= text.size(); start = spans.back().end + 1) {
        spans.push_back({start, findOutsideQuotes(text, ",", start)});
    }
    return spans;
}

bool meansNoEvent(std::string_view trigger) {
    return trigger == "else" || trigger == "always";
}

bool lacksUnit(std::string_view delay) {
    delay = trimmed(delay);
    return !delay.empty() && delay != "0" && delay.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string eventListText(const std::vector<std::string>& events) {
    std::vector<std::string> texts;
    std::ranges::transform(events, std::back_inserter(texts), eventText);
    return join(texts, ", ");
}

std::vector<std::string> parseNameList(std::string_view text, bool mayListParams) {
    std::vector<std::string> names;
    for (const Span& span : eventSpans(text)) {
        const std::string_view written = trimmed(span.of(text));
        const std::vector<Token> tokens = tokenize(written);
        if (tokens.size() == 2 && tokens[0].kind == Token::Kind::String) {
            names.push_back(tokens[0].text);
        } else if (mayListParams && (written == taskDoneWords || written == taskFailedWords)) {
            names.emplace_back(written == taskDoneWords ? ownDoneEventName : failedEventName);
        } else if (!written.empty()) {
            const std::string_view name = trimmed(written.substr(0, written.find('(')));
            const bool listsParams = mayListParams && written.ends_with(')') && spellEventName(name) == name;
            names.emplace_back(listsParams ? name : written);
        }
    }
    return names;
}

std::string LabelParts::triggerWithLimit() const {
    return withComma(trigger, limit);
}

LabelParts labelParts(const Transition& transition) {
    LabelParts parts{eventListText(transition.on), onOneLine(transition.guard, CodeKind::Expression),
                     onOneLine(transition.action, CodeKind::Block)};
    if (transition.on.empty() && !transition.after.empty()) {
        parts.trigger = std::string(transition.repeats ? everyWord : afterWord) +
                        delayText(onOneLine(transition.after, CodeKind::Expression));
    }
    const std::string cooldown = cooldownText(transition);
    parts.limit = withComma(cooldown.empty() ? cooldown : std::string(cooldownWord) + cooldown,
                            std::string(transition.once ? onceWord : ""));
    return parts;
}

std::string labelText(const Transition& transition) {
    const LabelParts parts = labelParts(transition);
    std::string text = parts.triggerWithLimit();
    if (!parts.guard.empty()) {
        text += " [" + parts.guard + "]";
    }
    if (!parts.action.empty()) {
        text += " / " + parts.action;
    }
    return std::string(trimmed(text));
}

Transition withLabel(Transition transition, std::string_view label) {
    if (trimmed(label) == labelText(transition)) {
        return transition;
    }
    // A part that was not retyped keeps its line breaks.
    const LabelParts old = labelParts(transition);
    LabelParts typed = splitLabel(label);
    const TriggerSpans spans = triggerSpans(typed.trigger);
    transition.once = spans.isOnce;
    if (const std::string_view cooldown = trimmed(spans.cooldown.value_or(Span()).of(typed.trigger));
        cooldown != cooldownText(transition)) {
        transition.cooldown = cooldown;
    }
    typed.trigger = std::string(trimmed(spans.cause.of(typed.trigger)));
    if (typed.trigger != old.trigger) {
        const bool isTimer = startsDelay(typed.trigger);
        transition.repeats = startsRepeat(typed.trigger);
        transition.after = isTimer ? trimmed(std::string_view(typed.trigger).substr(afterWord.size())) : "";
        transition.on = isTimer || meansNoEvent(typed.trigger) ? std::vector<std::string>()
                                                               : parseEventList(typed.trigger);
    }
    if (typed.guard != old.guard) {
        transition.guard = typed.guard;
    }
    if (typed.action != old.action) {
        transition.action = typed.action;
    }
    return transition;
}

} // namespace statewick::inline charts
