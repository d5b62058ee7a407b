#include "core/import/code/code_writer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/runtime/definition/definition.h"

#include <fmt/format.h>

namespace statewick::importing {

CodeWriter::CodeWriter(ForeignMachine& machine, Symbols& symbols, EventParams& events,
                       ExpressionWriter::StateFinder findState)
    : m_machine(machine), m_symbols(symbols), m_events(events),
      m_expressions(
          symbols, std::move(findState),
          [this](const ForeignCode& attempt) { return attemptedValue(attempt); }, machine.hasFalsyValues) {}

void CodeWriter::writeFor(NoteOwner owner, std::size_t offset) {
    m_owner = owner;
    m_offset = offset;
}

std::string CodeWriter::guard(const ForeignCode& code) {
    if (!code) {
        return {};
    }
    if (const ExpressionWriter::Written written = m_expressions.condition(code)) {
        return written->text;
    }
    return askTheGame(code, Type::Bool);
}

std::string CodeWriter::delay(const ForeignCode& code) {
    if (!code) {
        return {};
    }
    const ExpressionWriter::Written written = m_expressions.delay(code);
    return written ? written->text : askTheGame(code, Type::Int);
}

std::string CodeWriter::block(const ForeignCode& code) {
    Lines lines;
    addStatement(code, lines);
    return join(lines, "\n");
}

std::string CodeWriter::task(const ForeignCode& code) {
    if (code.kind != CodeShape::Call) {
        return code.name;
    }
    FunctionSymbol& function = m_symbols.tasks[code.name];
    ForeignCode call = code;
    std::erase_if(call.children, [&](const ForeignCode& argument) {
        const bool isLost =
            !m_expressions.valueOf(function.params[argument.name].settled(), argument.children[0]);
        if (isLost) {
            m_machine.lose(m_owner, code.offset,
                           phrase("the argument {} of {} cannot be translated, so it is empty; rewrite it",
                                  quote(argument.name), quote(code.name)),
                           code.written);
        }
        return isLost;
    });
    const std::optional<std::string> text = m_expressions.call(function, call);
    if (!text) {
        lose(code, phrase("{} has too many arguments, and is left out; give it fewer", quote(code.name)));
    }
    return text.value_or("");
}

const ForeignCode& CodeWriter::pieceOf(const ForeignCode& code) const {
    return code.written.empty() && m_piece ? *m_piece : code;
}

void CodeWriter::lose(const ForeignCode& piece, std::string message) {
    if (m_expressions.isTrial()) {
        m_hasTrialFailed = true;
    } else if (std::exchange(m_lastLost, &piece) != &piece) {
        m_machine.lose(m_owner, piece.offset == 0 ? m_offset : piece.offset, std::move(message),
                       piece.written);
    }
}

std::string CodeWriter::askTheGame(const ForeignCode& code, Type type) {
    if (m_expressions.isTrial()) {
        m_hasTrialFailed = true;
        return {};
    }
    // A condition that was put together here is quoted by its parts.
    std::string written = code.written;
    if (written.empty()) {
        forEachPart(code, [&](const ForeignCode& part) { appendToNote(written, part.written); });
    }
    std::string name = m_symbols.names.take(type == Type::Bool ? "lostCondition" : "lostDelay", "");
    FunctionSymbol& query = m_symbols.queries['?' + name];
    query.result.known = type;
    query.spelling = name;
    query.isCalled = true;
    query.isDelay = type == Type::Int;
    query.note = written.empty() ? "" : phrase("Stands for: {}", written);
    const ForeignCode& piece = pieceOf(code);
    const std::string shown = quote(written.empty() ? piece.written : written);
    m_machine.lose(
        m_owner, piece.offset == 0 ? m_offset : piece.offset,
        type == Type::Bool
            ? phrase("the condition {} cannot be translated, so the game is asked {}, which is false "
                     "until it answers; rewrite the condition, or supply that call",
                     shown, name)
            : phrase("the delay {} cannot be translated, so the game is asked {}; rewrite the delay, "
                     "or supply that call",
                     shown, name),
        written);
    return name;
}

void CodeWriter::addStatement(const ForeignCode& code, Lines& lines) {
    const ForeignCode& piece = pieceOf(code);
    const ForeignCode* outer = std::exchange(m_piece, piece.written.empty() ? nullptr : &piece);
    if (code.kind == CodeShape::Block || !code) {
        for (const ForeignCode& child : code.children) {
            addStatement(child, lines);
        }
    } else if (code.kind == CodeShape::Attempt) {
        addAttempt(code, lines);
    } else if (code.kind == CodeShape::If) {
        lines.push_back(branches(code));
    } else if (std::optional<std::string> line = simpleStatement(code)) {
        ++m_translated;
        lines.push_back(std::move(*line));
    } else if (code.kind == CodeShape::Unreadable && !code.name.empty()) {
        lose(piece, code.name);
    } else {
        lose(piece, phrase("{} cannot be translated, and is left out; rewrite it, or call the game for it",
                           quote(piece.written)));
    }
    m_piece = outer;
}

bool CodeWriter::passesTrial(const std::function<void()>& write) {
    const bool wasTrial = m_expressions.setTrial(true);
    const bool hadFailed = std::exchange(m_hasTrialFailed, false);
    write();
    m_expressions.setTrial(wasTrial);
    return !std::exchange(m_hasTrialFailed, hadFailed);
}

void CodeWriter::listStandIn(const ForeignCode& attempt, const FunctionSymbol& function) {
    if (!m_expressions.isTrial() && m_listed.insert(&function).second) {
        const ForeignCode& code = attempt.children[0];
        const std::string cause = code.kind == CodeShape::Unreadable && !code.name.empty()
                                      ? code.name
                                      : phrase("{} cannot be translated", quote(onOneLine(attempt.written)));
        m_machine.lose(m_owner, attempt.offset,
                       phrase("{}, so it is the game call {}; supply that call, or rewrite it", cause,
                              function.spelling),
                       attempt.written);
    }
}

ExpressionWriter::Written CodeWriter::attemptedValue(const ForeignCode& attempt) {
    const FunctionSymbol& function = m_symbols.queries[attempt.children[1].name];
    ExpressionWriter::Written text;
    passesTrial([&] { text = m_expressions.condition(attempt.children[0]); });
    if (!text) {
        listStandIn(attempt, function);
        return m_expressions.value(attempt.children[1]);
    }
    text = m_expressions.isTrial() ? text : m_expressions.condition(attempt.children[0]);
    // A name that is also used with params may have to be the game's.
    if (!text || attempt.name.empty() || !function.params.inOrder().empty()) {
        return text;
    }
    if (!m_expressions.isTrial() && m_named.insert(&function).second) {
        m_guards.push_back({.name = function.spelling, .code = text->text});
    }
    return ExpressionWriter::Text{function.spelling, Type::Bool};
}

void CodeWriter::addAttempt(const ForeignCode& attempt, Lines& lines) {
    const FunctionSymbol& function = m_symbols.commands[attempt.children[1].name];
    const int translated = m_translated;
    const int stoodIn = m_stoodIn;
    std::string text;
    if (!passesTrial([&] { text = block(attempt.children[0]); }) ||
        (m_translated == translated && m_stoodIn > stoodIn && !attempt.name.empty())) {
        listStandIn(attempt, function);
        addStatement(attempt.children[1], lines);
        m_translated = translated;
        ++m_stoodIn;
        return;
    }
    text = m_expressions.isTrial() ? text : block(attempt.children[0]);
    if (!attempt.name.empty() && function.params.inOrder().empty() && !text.empty()) {
        if (!m_expressions.isTrial() && m_named.insert(&function).second) {
            m_actions.push_back({.name = function.spelling, .code = text});
        }
        text = function.spelling + "()";
    }
    if (!text.empty()) {
        lines.push_back(std::move(text));
    } else if (!attempt.name.empty()) {
        // A function with no body is there for the game to provide.
        addStatement(attempt.children[1], lines);
    }
}

std::string CodeWriter::branches(const ForeignCode& code) {
    std::string text;
    bool followsCondition = false;
    for (const ForeignCode& child : code.children) {
        if (child.kind != CodeShape::Block) {
            text += fmt::format("{}if {}", text.empty() ? "" : " else ", guard(child));
        } else {
            const std::string body = withReplaced(block(child), "\n", "\n  ");
            text += followsCondition ? "" : " else";
            text += body.find('\n') == std::string::npos ? fmt::format(" {{ {} }}", body)
                                                         : fmt::format(" {{\n  {}\n}}", body);
        }
        followsCondition = child.kind != CodeShape::Block;
    }
    return text;
}

std::optional<std::string> CodeWriter::simpleStatement(const ForeignCode& code) {
    switch (code.kind) {
    case CodeShape::Verbatim:
        return code.name;
    case CodeShape::Assign:
        return assignment(code);
    case CodeShape::Call:
        if (const std::string* action = m_symbols.actions.find(code.name)) {
            return code.children.empty() ? std::optional(*action + "()") : std::nullopt;
        }
        return m_expressions.call(m_symbols.commands[code.name], code);
    case CodeShape::Raise:
    case CodeShape::Send:
        return event(code);
    case CodeShape::Cancel:
        return "cancel " + spellEventName(code.name);
    case CodeShape::Log:
        return log(code);
    default:
        return std::nullopt;
    }
}

std::optional<std::string> CodeWriter::assignment(const ForeignCode& code) {
    const VariableSymbol* variable = m_symbols.variables.find(code.children[0].name);
    if (!variable || variable->isList || (variable->declared && variable->declared->isConstant)) {
        return std::nullopt;
    }
    const Type type = variable->type.settled();
    const bool joins = type == Type::String && code.name == "+=";
    const ForeignCode& source = code.children[1];
    const ExpressionWriter::Written value =
        joins ? ExpressionWriter::asString(m_expressions.value(source)) : m_expressions.valueOf(type, source);
    if (!value || (code.name != "=" && !joins && !isNumeric(type))) {
        return std::nullopt;
    }
    return fmt::format("{} {} {}", variable->spelling, code.name, value->text);
}

std::optional<std::string> CodeWriter::event(const ForeignCode& code) {
    if (code.name.empty() || isBuiltInEvent(code.name)) {
        return std::nullopt;
    }
    OrderedMap<bool> given;
    std::vector<std::string> arguments;
    std::string clauses;
    for (const ForeignCode& child : code.children) {
        if (child.kind == CodeShape::Label) {
            clauses += " as " + spellEventName(child.name);
        } else if (child.kind == CodeShape::After) {
            clauses += " after " + delay(child.children[0]);
        } else {
            const bool isArgument = child.kind == CodeShape::Argument;
            const ExpressionWriter::Written value = m_expressions.valueOf(
                isArgument ? m_symbols.params[child.name].settled() : Type::Agent, child.children[0]);
            if (!value || (isArgument && (paramNameFrom(child.name) != child.name ||
                                          std::exchange(given[child.name], true)))) {
                return std::nullopt;
            }
            if (isArgument) {
                arguments.push_back(fmt::format("{}: {}", child.name, value->text));
            } else {
                clauses += " to " + value->text;
            }
        }
    }
    if (!m_expressions.isTrial()) {
        OrderedMap<bool>& params = m_events[code.name];
        for (const auto* param : given.inOrder()) {
            params[param->first] = true;
        }
    }
    return fmt::format("{} {}{}{}", code.kind == CodeShape::Raise ? "raise" : "send",
                       spellEventName(code.name), arguments.empty() ? "" : '(' + join(arguments, ", ") + ')',
                       clauses);
}

std::optional<std::string> CodeWriter::log(const ForeignCode& code) {
    const ForeignCode& shown = code.children[0];
    const ExpressionWriter::Written value = m_expressions.value(shown);
    if (!value) {
        return std::nullopt;
    }
    if (code.name.empty()) {
        return "log " + value->text;
    }
    if (shown.kind == CodeShape::Literal && value->type == Type::String) {
        return "log " + toLiteral(fmt::format("{}: {}", code.name, shown.literal.text()));
    }
    const std::string label = toLiteral(code.name + ": ");
    const ExpressionWriter::Written text = ExpressionWriter::asString(value);
    return text ? fmt::format("log {} + {}", label, text->within(ExpressionWriter::Binding::Sum))
                : fmt::format("log {}; log {}", label, value->text);
}

} // namespace statewick::importing
