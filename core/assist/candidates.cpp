#include "core/assist/candidates.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/event_patterns.h"
#include "core/chart/label.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Whether a built-in gives the same whenever it is asked.
bool isFixedBuiltIn(std::string_view name) {
    constexpr std::string_view varying[] = {"random", "chance", "self", "elapsed", "resumed"};
    return std::ranges::count(varying, name) == 0;
}

class CandidateList {
public:
    explicit CandidateList(const Definition& names) : m_names(names) {}

    std::vector<Candidate> take() { return std::move(m_list); }

    void addBuiltIn(std::string_view name, std::string_view suffix, std::string_view detail) {
        m_list.push_back({.name = std::string(name),
                          .insertion = fmt::format("{}{}", name, suffix),
                          .detail = std::string(detail)});
    }

    void addValues() {
        addVariables();
        for (const Definition::NamedCode& guard : m_names.guards) {
            addNamed(DeclarationKind::Guard, guard.name, "", phrase("guard"));
        }
        for (const Definition::HostFunction& query : m_names.host) {
            if (query.result) {
                addNamed(DeclarationKind::Host, query.name, query.params.empty() ? "" : "(",
                         phrase("{} game query", typeName(*query.result)) + paramsText(query.params));
            }
        }
        addConstants();
        addBuiltIn("event", ".", phrase("a param of the event"));
        addBuiltIn("in", "(", phrase("whether a state is active"));
        addBuiltInValues(false);
    }

    void addFixedValues() {
        addConstants();
        addBuiltInValues(true);
    }

    void addListsLike(const Definition::Constant& wanted) {
        for (const Definition::Constant& constant : m_names.constants) {
            if (constant.isList && ValueType(constant) == wanted) {
                addNamed(DeclarationKind::Constant, constant.name, "", phrase("{} list", typeName(constant)));
            }
        }
    }

    void addTasks() {
        for (const Definition::HostFunction& task : m_names.host) {
            if (task.isTask) {
                addNamed(DeclarationKind::Host, task.name, task.params.empty() ? "()" : "(",
                         phrase("game task") + paramsText(task.params));
            }
        }
    }

    void addEnumValues(const Definition::Enumeration& enumeration, const std::string& prefix) {
        for (const Definition::Enumeration::Item& value : enumeration.values) {
            m_list.push_back({prefix + value.name, prefix + spellEnumValue(value.name),
                              Candidate::Kind::Declaration, DeclarationKind::Enum,
                              phrase("a value of {}", enumeration.name)});
        }
    }

    void addStatements() {
        addVariables();
        for (const Definition::NamedCode& action : m_names.actions) {
            addNamed(DeclarationKind::Action, action.name, "()", phrase("action"));
        }
        for (const Definition::HostFunction& command : m_names.host) {
            if (!command.result && !command.isTask) {
                addNamed(DeclarationKind::Host, command.name, command.params.empty() ? "()" : "(",
                         phrase("game command") + paramsText(command.params));
            }
        }
        addBuiltIn("if", " ", "if hp < 3 { flee() }");
        addBuiltIn("else", " ", phrase("after an if"));
        addBuiltIn("raise", " ", phrase("an event, handled at once"));
        addBuiltIn("send", " ", phrase("an event, queued or delayed"));
        addBuiltIn("cancel", " ", phrase("a delayed send"));
        addBuiltIn("log", " ", phrase("writes to the event log"));
    }

    void addOperators(bool isInSend) {
        if (isInSend) {
            addBuiltIn("after", " ", phrase("a delay"));
            addBuiltIn("as", " ", phrase("a label to cancel it by"));
            addBuiltIn("to", " ", phrase("another agent"));
        } else {
            addBuiltIn("and", " ", phrase("both hold"));
            addBuiltIn("or", " ", phrase("either holds"));
        }
    }

    void addStates() {
        for (StateIndex state = 1; state < m_names.tree.size(); ++state) {
            const std::string reference = m_names.tree.shortestReference(state);
            m_list.push_back({reference,
                              spellStateReference(reference) + ')',
                              Candidate::Kind::State,
                              {},
                              phrase("state")});
        }
    }

    void addDoneEvents() {
        for (StateIndex state = 1; state < m_names.tree.size(); ++state) {
            if (!m_names.tree.isLeaf(state)) {
                const std::string name = std::string(doneEventPrefix) + m_names.tree.shortestReference(state);
                m_list.push_back(
                    {name, eventListText({name}), Candidate::Kind::State, {}, phrase("when it finishes")});
            }
        }
    }

    template <class Spell>
    void addEvents(Spell spell) {
        for (const Definition::Event& event : m_names.events) {
            m_list.push_back({event.name, spell(event), Candidate::Kind::Declaration, DeclarationKind::Event,
                              phrase("event") + paramsText(event.params)});
        }
    }

    void addGivenParams(const std::string& name) {
        const auto event = std::ranges::find(m_names.events, name, &Definition::Event::name);
        if (event != m_names.events.end()) {
            addParams(event->params, ": ");
        }
    }

    /// Those of the events that are listened to; where there are none, of any event.
    void addReadParams(const std::vector<std::string>& patterns) {
        for (const Definition::Event& event : m_names.events) {
            const auto covers = [&event](const std::string& pattern) {
                return takesEvent(pattern, event.name);
            };
            if (patterns.empty() || std::ranges::any_of(patterns, covers)) {
                addParams(event.params, "");
            }
        }
        addBuiltIn("name", "", phrase("string: the event's name"));
        addBuiltIn("sender", "", phrase("agent: who sent it"));
        addBuiltIn("dt", "", phrase("int: milliseconds of a tick"));
    }

private:
    std::string typeName(ValueType type) const { return typeNameOf(m_names, type); }

    std::string paramsText(const std::vector<Definition::Field>& params) const {
        std::vector<std::string> texts;
        texts.reserve(params.size());
        for (const Definition::Field& param : params) {
            texts.push_back(fmt::format("{}: {}", param.name, typeName(param)));
        }
        return texts.empty() ? "" : " (" + join(texts, ", ") + ')';
    }

    void addConstants() {
        for (const Definition::Constant& constant : m_names.constants) {
            addNamed(DeclarationKind::Constant, constant.name, constant.isList ? "[" : "",
                     constant.isList ? phrase("{} list", typeName(constant))
                                     : phrase("{} constant", typeName(constant)));
        }
        for (const Definition::Enumeration& enumeration : m_names.enums) {
            addNamed(DeclarationKind::Enum, enumeration.name, ".", phrase("enum"));
        }
    }

    void addBuiltInValues(bool mustBeFixed) {
        addBuiltIn("not", " ", phrase("the opposite"));
        addBuiltIn("true", "", "bool");
        addBuiltIn("false", "", "bool");
        for (const BuiltIn& function : builtInFunctions()) {
            if (mustBeFixed && !isFixedBuiltIn(function.name)) {
                continue;
            }
            if (function.name == "resumed") {
                addBuiltIn(function.name, "", phrase("bool: whether this entry resumes"));
            } else {
                const bool isCall = function.arguments > 0;
                addBuiltIn(function.name, isCall ? "(" : "", isCall ? function.example : "agent");
            }
        }
    }

    /// What a copy has of its own is named like `Jab.swings`, which is no identifier, and so is left out.
    void addNamed(DeclarationKind kind, const std::string& name, const char* suffix, std::string detail) {
        if (isIdentifier(name)) {
            m_list.push_back({name, name + suffix, Candidate::Kind::Declaration, kind, std::move(detail)});
        }
    }

    void addVariables() {
        for (const Definition::Field& variable : m_names.variables) {
            addNamed(DeclarationKind::Variable, variable.name, "", phrase("{} variable", typeName(variable)));
        }
    }

    void addParams(const std::vector<Definition::Field>& params, const char* suffix) {
        for (const Definition::Field& param : params) {
            if (std::ranges::find(m_list, param.name, &Candidate::name) == m_list.end()) {
                m_list.push_back({param.name,
                                  param.name + suffix,
                                  Candidate::Kind::Param,
                                  {},
                                  phrase("{} param", typeName(param))});
            }
        }
    }

    const Definition& m_names;
    std::vector<Candidate> m_list;
};

} // namespace

std::vector<Candidate> candidatesInCode(const CodeSite& site, const CodePiece& piece,
                                        std::span<const Token> before,
                                        const std::vector<std::string>& events) {
    const Definition& names = site.names;
    CandidateList list(names);
    if (site.wantsList()) {
        list.addListsLike(*site.setting);
        return list.take();
    }
    TokenContext context = contextAfter(before, expectationFor(piece.role).kind);
    if (context.kind == TokenContext::Kind::State && context.owner == "elapsed" &&
        Scope(names).find(context.owner)) {
        context.kind = TokenContext::Kind::Value;
    }
    switch (context.kind) {
    case TokenContext::Kind::Value:
        if (piece.role == CodeRole::Task && before.empty()) {
            list.addTasks();
        } else if (piece.role == CodeRole::With) {
            list.addFixedValues();
        } else {
            list.addValues();
        }
        break;
    case TokenContext::Kind::EnumValue:
        if (const auto found = std::ranges::find(names.enums, context.owner, &Definition::Enumeration::name);
            found != names.enums.end()) {
            list.addEnumValues(*found, {});
        }
        break;
    case TokenContext::Kind::Operator:
        list.addOperators(context.isInSend);
        break;
    case TokenContext::Kind::Statement:
        list.addStatements();
        break;
    case TokenContext::Kind::State:
        list.addStates();
        break;
    case TokenContext::Kind::Event:
        list.addEvents([](const Definition::Event& event) {
            return spellEventName(event.name) + (event.params.empty() ? "" : "(");
        });
        break;
    case TokenContext::Kind::ReadParam:
        list.addReadParams(events);
        break;
    case TokenContext::Kind::GivenParam:
        list.addGivenParams(context.owner);
        break;
    case TokenContext::Kind::Label:
        break;
    }
    return list.take();
}

std::vector<Candidate> candidatesOfEnum(const Definition& names, int enumeration) {
    CandidateList list(names);
    list.addEnumValues(names.enums[enumeration], names.enums[enumeration].name + '.');
    return list.take();
}

std::vector<Candidate> candidatesInTrigger(const Definition& names, CodeRole role, std::string_view typed) {
    CandidateList list(names);
    list.addEvents([role](const Definition::Event& event) {
        return role == CodeRole::Event ? event.name : eventListText({event.name});
    });
    if (role == CodeRole::Label || role == CodeRole::Trigger) {
        list.addBuiltIn("after", " ", phrase("a delay, as in after 2s"));
        list.addBuiltIn("every", " ", phrase("again and again, as in every 2s"));
    }
    if (role != CodeRole::Event) {
        list.addBuiltIn(tickEventName, "", phrase("on every tick"));
        list.addBuiltIn(ownDoneEventName, "", phrase("when the source finishes"));
    }
    if (role != CodeRole::Event && std::ranges::any_of(names.host, &Definition::HostFunction::isTask)) {
        list.addBuiltIn(failedEventName, "", phrase("when the source's task fails"));
    }
    if (role != CodeRole::Event && typed.starts_with("done.")) {
        list.addDoneEvents();
    }
    return list.take();
}

} // namespace statewick::inline analysis
