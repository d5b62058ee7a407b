#include "core/assist/candidates.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/event_patterns.h"
#include "core/chart/label.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::string paramsText(const std::vector<Definition::Field>& params) {
    std::vector<std::string> texts;
    texts.reserve(params.size());
    for (const Definition::Field& param : params) {
        texts.push_back(fmt::format("{}: {}", param.name, wordFor(param.type)));
    }
    return texts.empty() ? "" : " (" + join(texts, ", ") + ')';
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
                         phrase("{} game query", wordFor(query.result->type)) + paramsText(query.params));
            }
        }
        for (const Definition::Constant& constant : m_names.constants) {
            addNamed(DeclarationKind::Constant, constant.name, constant.isList ? "[" : "",
                     constant.isList ? phrase("{} list", wordFor(constant.type))
                                     : phrase("{} constant", wordFor(constant.type)));
        }
        addBuiltIn("event", ".", phrase("a param of the event"));
        addBuiltIn("in", "(", phrase("whether a state is active"));
        addBuiltIn("not", " ", phrase("the opposite"));
        addBuiltIn("true", "", "bool");
        addBuiltIn("false", "", "bool");
        for (const BuiltIn& function : builtInFunctions()) {
            const bool isCall = function.arguments > 0;
            addBuiltIn(function.name, isCall ? "(" : "", isCall ? function.example : "agent");
        }
    }

    void addStatements() {
        addVariables();
        for (const Definition::NamedCode& action : m_names.actions) {
            addNamed(DeclarationKind::Action, action.name, "()", phrase("action"));
        }
        for (const Definition::HostFunction& command : m_names.host) {
            if (!command.result) {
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
    void addNamed(DeclarationKind kind, const std::string& name, const char* suffix, std::string detail) {
        if (isIdentifier(name)) {
            m_list.push_back({name, name + suffix, Candidate::Kind::Declaration, kind, std::move(detail)});
        }
    }

    void addVariables() {
        for (const Definition::Field& variable : m_names.variables) {
            addNamed(DeclarationKind::Variable, variable.name, "",
                     phrase("{} variable", wordFor(variable.type)));
        }
    }

    void addParams(const std::vector<Definition::Field>& params, const char* suffix) {
        for (const Definition::Field& param : params) {
            if (std::ranges::find(m_list, param.name, &Candidate::name) == m_list.end()) {
                m_list.push_back({param.name,
                                  param.name + suffix,
                                  Candidate::Kind::Param,
                                  {},
                                  phrase("{} param", wordFor(param.type))});
            }
        }
    }

    const Definition& m_names;
    std::vector<Candidate> m_list;
};

} // namespace

std::vector<Candidate> candidatesInCode(const Definition& names, const TokenContext& context,
                                        const std::vector<std::string>& events) {
    CandidateList list(names);
    switch (context.kind) {
    case TokenContext::Kind::Value:
        list.addValues();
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
        list.addGivenParams(context.event);
        break;
    case TokenContext::Kind::Label:
        break;
    }
    return list.take();
}

std::vector<Candidate> candidatesInTrigger(const Definition& names, CodeRole role, std::string_view typed) {
    CandidateList list(names);
    list.addEvents([role](const Definition::Event& event) {
        return role == CodeRole::Event ? event.name : eventListText({event.name});
    });
    if (role == CodeRole::Label || role == CodeRole::Trigger) {
        list.addBuiltIn("after", " ", phrase("a delay, as in after 2s"));
    }
    if (role != CodeRole::Event) {
        list.addBuiltIn(tickEventName, "", phrase("on every tick"));
        list.addBuiltIn(ownDoneEventName, "", phrase("when the source finishes"));
    }
    if (role != CodeRole::Event && typed.starts_with("done.")) {
        list.addDoneEvents();
    }
    return list.take();
}

} // namespace statewick::inline analysis
