#include "core/import/code/code_reader.h"

#include "core/base/text.h"
#include "core/expr/argument_names.h"
#include "core/expr/expression_typer.h"
#include "core/expr/parser.h"
#include "core/import/code/respelling.h"

#include <algorithm>

namespace statewick::importing {
namespace {

CodeShape shapeOf(Syntax::Kind kind) {
    // In the order of Syntax::Kind.
    constexpr CodeShape shapes[] = {CodeShape::Literal,     CodeShape::Name,    CodeShape::Call,
                                    CodeShape::Unreadable,  CodeShape::InState, CodeShape::EventField,
                                    CodeShape::Index,       CodeShape::Unary,   CodeShape::Binary,
                                    CodeShape::Conditional, CodeShape::Block,   CodeShape::Assign,
                                    CodeShape::Raise,       CodeShape::Send,    CodeShape::Argument,
                                    CodeShape::After,       CodeShape::Label,   CodeShape::Recipient,
                                    CodeShape::Cancel,      CodeShape::If,      CodeShape::Log};
    static_assert(std::size(shapes) == static_cast<std::size_t>(Syntax::Kind::Log) + 1);
    return shapes[static_cast<std::size_t>(kind)];
}

bool isBuiltInWith(std::string_view name, std::size_t arguments) {
    const std::span<const BuiltIn> known = builtInFunctions();
    const auto found = std::ranges::find(known, name, &BuiltIn::name);
    return found != known.end() && found->arguments == arguments && !isWordForTime(name);
}

/// Only the chart's own enums have members.
bool readsAMember(const Syntax& syntax) {
    return syntax.kind == Syntax::Kind::Member || std::ranges::any_of(syntax.children, readsAMember);
}

/// A call that respelled() marked as JavaScript's own.
ForeignCode libraryCall(ForeignCode call) {
    call.name.erase(0, libraryMark.size());
    const std::size_t count = call.children.size();
    if (call.name == "log" && count == 1) {
        return ForeignCode::holding(CodeShape::Log, {}, std::move(call.children[0]));
    }
    const bool rounds = call.name == "floor" || call.name == "ceil" || call.name == "nearest";
    call.kind =
        (rounds ? count == 1 : isBuiltInWith(call.name, count)) ? CodeShape::BuiltIn : CodeShape::Unreadable;
    call.name = call.kind == CodeShape::BuiltIn ? call.name : "";
    return call;
}

ForeignCode gameCall(ForeignCode call, const std::vector<std::string>& suggestedNames, Dialect dialect) {
    // Code generators pass the event that is being handled, which the game has sent itself.
    const auto isTheEvent = [](const ForeignCode& argument) {
        return argument.kind == CodeShape::Name && (argument.name == "e" || argument.name == "evt");
    };
    if (dialect == Dialect::Label && call.children.size() == 1 && isTheEvent(call.children[0])) {
        call.children.clear();
    }
    std::size_t place = 0;
    for (ForeignCode& argument : call.children) {
        argument = ForeignCode::holding(CodeShape::Argument, nameOfArgumentAt(place), std::move(argument));
        argument.literal = suggestedNames[place++];
    }
    return call;
}

ForeignCode fromSyntax(Syntax syntax, Dialect dialect, bool isStatement) {
    ForeignCode code{shapeOf(syntax.kind), std::move(syntax.name), {}, std::move(syntax.literal)};
    std::vector<std::string> suggestedNames;
    for (Syntax& child : syntax.children) {
        if (code.kind == CodeShape::Call) {
            suggestedNames.push_back(nameSuggestedBy(child));
        }
        code.children.push_back(fromSyntax(std::move(child), dialect, code.kind == CodeShape::Block));
    }
    const bool isNamed = code.kind == CodeShape::Call || code.kind == CodeShape::Name;
    if (code.kind == CodeShape::Call && code.name.starts_with(libraryMark)) {
        return libraryCall(std::move(code));
    }
    if (dialect == Dialect::Label && isNamed && !isStatement &&
        isBuiltInWith(code.name, code.children.size())) {
        code.kind = CodeShape::BuiltIn;
    } else if (dialect == Dialect::Label && isStatement && code.name == "log" &&
               code.kind == CodeShape::Call && code.children.size() == 1) {
        return ForeignCode::holding(CodeShape::Log, {}, std::move(code.children[0]));
    } else if (code.kind == CodeShape::Call) {
        return gameCall(std::move(code), suggestedNames, dialect);
    } else if (dialect != Dialect::Label && code.kind == CodeShape::Binary && code.name == "/") {
        code.name = "÷";
    }
    return code;
}

ForeignCode readCode(std::string_view text, CodeKind kind, Dialect dialect, std::size_t offset) {
    text = trimmed(text);
    std::string_view source = text;
    if (kind == CodeKind::Expression && source.ends_with(';')) {
        source.remove_suffix(1);
    }
    if (const std::optional<std::string> spelled = respelled(source, dialect)) {
        if (Result<Syntax, CodeError> syntax = parseCode(*spelled, kind); syntax && !readsAMember(*syntax)) {
            return fromSyntax(std::move(*syntax), dialect, false).readFrom(std::string(text), offset);
        }
    }
    return ForeignCode::unreadable(std::string(text), offset);
}

} // namespace

ForeignCode readExpression(std::string_view text, Dialect dialect, std::size_t offset) {
    return readCode(text, CodeKind::Expression, dialect, offset);
}

ForeignCode readStatements(std::string_view text, Dialect dialect, std::size_t offset) {
    return readCode(text, CodeKind::Block, dialect, offset);
}

bool isWordForTime(std::string_view name) {
    return name == "elapsed" || name == "resumed";
}

std::string nameOfArgumentAt(std::size_t place) {
    return place == 0 ? "value" : "value" + std::to_string(place + 1);
}

std::optional<Value> scalarOf(const Json& json) {
    if (json.isNumber()) {
        return valueFromJson(json, json.toInt() && !json.isSpelledAsFloat() ? Type::Int : Type::Float);
    }
    return valueFromJson(json, json.isBool() ? Type::Bool : Type::String);
}

} // namespace statewick::importing
