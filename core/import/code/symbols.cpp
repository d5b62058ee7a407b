#include "core/import/code/symbols.h"

#include "core/expr/lexer.h"
#include "core/expr/mentions.h"
#include "core/import/code/code_reader.h"

#include <algorithm>

namespace statewick::importing {
namespace {

using Guess = std::optional<Type>;

/// Nothing unless the two agree, or are both numbers.
Guess commonType(Type first, Type second) {
    if (first == second) {
        return first;
    }
    return isNumeric(first) && isNumeric(second) ? Guess(Type::Float) : std::nullopt;
}

Guess typeOfItems(const Json& list) {
    Guess type;
    for (const Json& item : list.items()) {
        const std::optional<Value> value = scalarOf(item);
        type = value ? commonType(type.value_or(value->type()), value->type()) : std::nullopt;
        if (!type) {
            break;
        }
    }
    return type;
}

class TypeGuesser {
public:
    TypeGuesser(const ForeignMachine& machine, Symbols& symbols) : m_machine(machine), m_symbols(symbols) {}

    /// First by what leaves no doubt, and then by what is only likely, as that a condition is a bool.
    void guessAll() {
        constexpr int mostRounds = 12;
        for (const bool takesLikely : {false, true}) {
            m_takesLikely = takesLikely;
            m_hasLearned = true;
            for (int round = 0; round < mostRounds && std::exchange(m_hasLearned, false); ++round) {
                guessOnce();
            }
        }
    }

private:
    void guessOnce() {
        for (const ForeignState& state : m_machine.states) {
            for (const ForeignCode* block : {&state.entry, &state.exit, &state.tick}) {
                statement(*block);
            }
            if (state.task.kind == CodeShape::Call) {
                storeCall(m_symbols.tasks[state.task.name], state.task);
            }
        }
        for (const ForeignTransition& transition : m_machine.transitions) {
            guess(transition.after, Type::Int);
            condition(transition.guard);
            statement(transition.action);
        }
        for (const NamedForeignCode& guard : m_machine.guards) {
            condition(guard.code);
        }
        for (const NamedForeignCode& action : m_machine.actions) {
            statement(action.code);
        }
    }

    Guess likely(Type type) const { return m_takesLikely ? Guess(type) : std::nullopt; }
    void condition(const ForeignCode& code) { guess(code, likely(Type::Bool)); }

    Guess suggest(GuessedType& slot, Guess hint) {
        if (!slot.known && hint) {
            slot.known = hint;
            m_hasLearned = true;
        }
        return slot.known;
    }

    void store(GuessedType& slot, const ForeignCode& value) {
        const Guess type = guess(value, slot.known);
        if (suggest(slot, type) == Type::Int && type == Type::Float && !slot.isDeclared) {
            slot.known = Type::Float;
            m_hasLearned = true;
        }
    }

    void storeArguments(OrderedMap<GuessedType>& params, const ForeignCode& call) {
        for (const ForeignCode& child : call.children) {
            if (child.kind == CodeShape::Argument) {
                store(params[child.name], child.children[0]);
            } else if (!child.children.empty()) {
                guess(child.children[0], child.kind == CodeShape::After ? Type::Int : Type::Agent);
            }
        }
    }

    void storeCall(FunctionSymbol& function, const ForeignCode& call) {
        storeArguments(function.params, call);
        for (const ForeignCode& argument : call.children) {
            if (argument.literal.type() == Type::String && function.suggestedNames[argument.name].empty()) {
                function.suggestedNames[argument.name] = argument.literal.text();
            }
        }
    }

    void statement(const ForeignCode& code) {
        switch (code.kind) {
        case CodeShape::Attempt:
        case CodeShape::Block:
        case CodeShape::If:
            for (const ForeignCode& child : code.children) {
                if (code.kind == CodeShape::If && child.kind != CodeShape::Block) {
                    condition(child);
                } else {
                    statement(child);
                }
            }
            break;
        case CodeShape::Assign:
            if (VariableSymbol* variable = m_symbols.variables.find(code.children[0].name)) {
                store(variable->type, code.children[1]);
            }
            break;
        case CodeShape::Call:
            storeCall(m_symbols.commands[code.name], code);
            break;
        case CodeShape::Raise:
        case CodeShape::Send:
            storeArguments(m_symbols.params, code);
            break;
        case CodeShape::Log:
            guess(code.children[0], likely(Type::String));
            break;
        default:
            break;
        }
    }

    /// Of a name, a call or a param, without a look inside it.
    Guess leaf(const ForeignCode& code, Guess hint) {
        if (code.kind == CodeShape::Attempt) {
            return leaf(code.children[1], hint);
        }
        if (code.kind == CodeShape::EventField) {
            if (code.name == "name" || code.name == "sender") {
                return code.name == "name" ? Type::String : Type::Agent;
            }
            return code.name == "dt" ? Type::Int : suggest(m_symbols.params[code.name], hint);
        }
        if (code.kind != CodeShape::Name && code.kind != CodeShape::Call) {
            return std::nullopt;
        }
        if (VariableSymbol* variable =
                code.kind == CodeShape::Name ? m_symbols.variables.find(code.name) : nullptr) {
            return suggest(variable->type, hint);
        }
        return m_symbols.guards.find(code.name) ? Type::Bool
                                                : suggest(m_symbols.queries[code.name].result, hint);
    }

    /// What the game gives may have a fraction if it meets one, though another place compares it with 0.
    void widen(const ForeignCode& code) {
        GuessedType* slot = code.kind == CodeShape::EventField ? m_symbols.params.find(code.name) : nullptr;
        const bool isQuery = code.kind == CodeShape::Call ||
                             (code.kind == CodeShape::Name && !m_symbols.variables.find(code.name));
        if (FunctionSymbol* query = isQuery ? m_symbols.queries.find(code.name) : nullptr) {
            slot = &query->result;
        }
        if (slot && slot->known == Type::Int && !slot->isDeclared) {
            slot->known = Type::Float;
            m_hasLearned = true;
        }
        if (code.kind == CodeShape::Unary || code.kind == CodeShape::Binary) {
            std::ranges::for_each(code.children, [this](const ForeignCode& child) { widen(child); });
        }
    }

    /// Of two operands that should agree.
    Guess pair(const ForeignCode& first, const ForeignCode& second, Guess hint, bool mayJoin = false) {
        // Anything can be joined to a string, so that says little of the other side.
        const auto passed = [&](Guess type) {
            return mayJoin && type == Type::String ? likely(Type::String) : type;
        };
        Guess left = guess(first, passed(hint));
        const Guess right = guess(second, passed(left ? left : hint));
        left = left ? left : leaf(first, passed(right));
        if (mayJoin && (left == Type::String || right == Type::String)) {
            return Type::String;
        }
        if (left == Type::Float || right == Type::Float) {
            widen(first);
            widen(second);
        }
        if (left && right) {
            return commonType(*left, *right);
        }
        return left ? left : right;
    }

    Guess binary(const ForeignCode& code, Guess hint) {
        const std::string& sign = code.name;
        if (sign == "&&" || sign == "||") {
            std::ranges::for_each(code.children, [this](const ForeignCode& child) { condition(child); });
            return Type::Bool;
        }
        if (sign == "==" || sign == "!=") {
            pair(code.children[0], code.children[1], std::nullopt);
            return Type::Bool;
        }
        const bool compares = sign[0] == '<' || sign[0] == '>';
        const bool takesHint =
            !compares && hint && (isNumeric(*hint) || (sign == "+" && hint == Type::String));
        const Guess type =
            pair(code.children[0], code.children[1], takesHint ? hint : likely(Type::Int), sign == "+");
        if (compares || sign == "÷") {
            return compares ? Type::Bool : Type::Float;
        }
        return type;
    }

    Guess builtIn(const ForeignCode& code, Guess hint) {
        const std::string& name = code.name;
        if (code.children.empty()) {
            return Type::Agent;
        }
        const bool keepsType = name == "min" || name == "max" || name == "abs" || name == "clamp";
        Guess wanted = likely(name == "len" ? Type::String : Type::Int);
        wanted = keepsType && hint && isNumeric(*hint) ? hint : wanted;
        Guess type;
        for (const ForeignCode& child : code.children) {
            const Guess found = guess(child, name == "chance" ? Type::Float : wanted);
            type = type == Type::Float || !found ? type : found;
        }
        if (name == "str" || name == "enumName" || name == "chance") {
            return name == "chance" ? Type::Bool : Type::String;
        }
        return keepsType ? type : Type::Int;
    }

    Guess guess(const ForeignCode& code, Guess hint) {
        switch (code.kind) {
        case CodeShape::Literal:
            return code.literal.type();
        case CodeShape::Call:
            storeCall(m_symbols.queries[code.name], code);
            return leaf(code, hint);
        case CodeShape::BuiltIn:
            return builtIn(code, hint);
        case CodeShape::InState:
            return Type::Bool;
        case CodeShape::Attempt:
            condition(code.children[0]);
            return guess(code.children[1],
                         code.children[0].kind == CodeShape::Unreadable ? hint : Type::Bool);
        case CodeShape::Index:
            guess(code.children[1], Type::Int);
            return guess(code.children[0], std::nullopt);
        case CodeShape::Unary:
            if (code.name == "!") {
                condition(code.children[0]);
                return Type::Bool;
            }
            return guess(code.children[0], hint && isNumeric(*hint) ? hint : likely(Type::Int));
        case CodeShape::Binary:
            return binary(code, hint);
        case CodeShape::Conditional:
            condition(code.children[0]);
            return pair(code.children[1], code.children[2], hint);
        default:
            return leaf(code, hint);
        }
    }

    const ForeignMachine& m_machine;
    Symbols& m_symbols;
    bool m_takesLikely = false;
    bool m_hasLearned = false;
};

/// How the code uses names, whatever their types.
struct NameUses {
    OrderedMap<bool> assigned;
    std::unordered_set<std::string> readAsLists;
    /// Those that the translation adds are among them.
    std::unordered_set<std::string> builtIns{"int", "str", "in"};

    void note(const ForeignCode& code) {
        if (code.kind == CodeShape::Assign) {
            assigned[code.children[0].name] = true;
        } else if (code.kind == CodeShape::BuiltIn) {
            builtIns.insert(code.name);
        } else if (code.kind == CodeShape::Verbatim) {
            for (const Mention& mention : findMentions(code.name, CodeKind::Block)) {
                if (mention.kind == Mention::Kind::Declaration && isWordForTime(mention.name)) {
                    builtIns.insert(mention.name);
                }
            }
        }
        if (code.kind == CodeShape::Index || (code.kind == CodeShape::BuiltIn && code.name == "len")) {
            readAsLists.insert(code.children[0].name);
        }
    }
};

VariableSymbol symbolOf(const ForeignVariable& variable, NameUses& uses) {
    VariableSymbol symbol;
    symbol.declared = &variable;
    symbol.type = {variable.type, variable.type.has_value()};
    if (!variable.value || variable.type) {
        symbol.isList = variable.value && variable.value->isArray();
        return symbol;
    }
    if (const std::optional<Value> value = scalarOf(*variable.value)) {
        symbol.type.known = value->type();
        return symbol;
    }
    symbol.isList = true;
    symbol.type.known = typeOfItems(*variable.value);
    symbol.isLost = !symbol.type.known || uses.assigned.find(variable.name) != nullptr ||
                    !(variable.isConstant || uses.readAsLists.contains(variable.name));
    return symbol;
}

void addOwnSymbols(Symbols& symbols, const OwnDeclarations& own) {
    for (const Declaration& enumeration : own.chart().declared(DeclarationKind::Enum)) {
        symbols.names.reserve(enumeration.name);
    }
    for (const Declaration& guard : own.chart().declared(DeclarationKind::Guard)) {
        symbols.guards[guard.name];
    }
    for (const Declaration& action : own.chart().declared(DeclarationKind::Action)) {
        symbols.actions[action.name];
    }
    for (const Declaration& host : own.chart().declared(DeclarationKind::Host)) {
        FunctionSymbol& function = (host.isTask ? symbols.tasks
                                    : host.type ? symbols.queries
                                                : symbols.commands)[host.name];
        function.isDeclared = true;
        function.result = {host.type, true};
        for (const Declaration& param : host.params) {
            function.params[param.name] = {param.type, true};
        }
    }
    for (const auto& [name, type] : own.paramTypes()) {
        symbols.params[name] = {type, true};
    }
}

/// Names that need no change come first, so that they are the ones to keep theirs.
void chooseSpellings(Symbols& symbols) {
    for (const bool isPlain : {true, false}) {
        const auto spell = [&](const std::string& name, std::string& spelling) {
            if (isIdentifier(name) == isPlain) {
                spelling = symbols.names.take(identifierFrom(name), "");
            }
        };
        // A task that the file declares must keep its name, and any other gives way.
        const auto spellTasks = [&](bool areDeclared) {
            for (auto* task : symbols.tasks.inOrder()) {
                if (task->second.isDeclared == areDeclared) {
                    spell(task->first, task->second.spelling);
                }
            }
        };
        spellTasks(true);
        for (auto* variable : symbols.variables.inOrder()) {
            spell(variable->first, variable->second.spelling);
        }
        for (const OrderedMap<std::string>* named : {&symbols.guards, &symbols.actions}) {
            for (auto* code : named->inOrder()) {
                spell(code->first, code->second);
            }
        }
        for (auto* query : symbols.queries.inOrder()) {
            if (!symbols.guards.find(query->first)) {
                spell(query->first, query->second.spelling);
            }
        }
        for (auto* command : symbols.commands.inOrder()) {
            if (!symbols.actions.find(command->first)) {
                spell(command->first, command->second.spelling);
            }
        }
        spellTasks(false);
    }
}

} // namespace

Symbols symbolsOf(ForeignMachine& machine) {
    NameUses uses;
    machine.forEachPartOfCode([&](const ForeignCode& part) { uses.note(part); });
    Symbols symbols;
    for (const ForeignVariable& variable : machine.variables) {
        symbols.variables[variable.name] = symbolOf(variable, uses);
    }
    if (machine.declaresByAssigning) {
        for (const auto* assigned : uses.assigned.inOrder()) {
            symbols.variables[assigned->first];
        }
    }
    for (const NamedForeignCode& guard : machine.guards) {
        symbols.guards[guard.name];
    }
    for (const NamedForeignCode& action : machine.actions) {
        symbols.actions[action.name];
    }
    if (machine.own) {
        addOwnSymbols(symbols, *machine.own);
    }
    for (const auto& [name, type] : machine.typesOfNames) {
        symbols.params[paramNameFrom(name)].known = type;
        if (VariableSymbol* variable = symbols.variables.find(name);
            variable && !variable->type.known && !variable->isList) {
            variable->type.known = type;
        }
    }
    TypeGuesser(machine, symbols).guessAll();
    for (auto* variable : symbols.variables.inOrder()) {
        const ForeignVariable* declared = variable->second.declared;
        if (machine.takesFloats && declared && !declared->value &&
            variable->second.type.settled() == Type::Int) {
            variable->second.type.known = Type::Float;
        }
    }
    for (const std::string& builtIn : uses.builtIns) {
        if (!machine.own || !machine.own->declares(builtIn)) {
            symbols.names.reserve(builtIn);
        }
    }
    chooseSpellings(symbols);
    return symbols;
}

} // namespace statewick::importing
