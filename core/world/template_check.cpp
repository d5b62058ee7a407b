#include "core/world/template_check.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/check/code_walk.h"
#include "core/runtime/machine/params.h"
#include "core/world/recipients.h"

#include <algorithm>

namespace statewick::inline worlds {
namespace {

struct MessageObjection {
    ProblemCode code;
    std::string reason;
    /// False if it depends on the values that are sent.
    bool isCertain = true;
};

/// Why a machine of `receiver` would refuse the event as input, if it would.
std::optional<MessageObjection> objectionTo(const Definition::Event& sent, const Program& receiver) {
    const Definition& definition = receiver.definition();
    const int index = receiver.findEvent(sent.name);
    if (index < 0 && !definition.openEvents) {
        return MessageObjection{ProblemCode::UnknownName, phrase("it has no such event; declare it there")};
    }
    if (index >= 0 && definition.events[index].isPrivate) {
        return MessageObjection{ProblemCode::BadStructure,
                                phrase("the event is private there; make it public")};
    }
    std::vector<NamedValue> given;
    given.reserve(sent.params.size());
    for (const Definition::Field& param : sent.params) {
        given.push_back({param.name, Value::zero(param.type)});
    }
    std::vector<Value> arranged;
    const auto complaint =
        arrangeParams(index < 0 ? Definition::Event{sent.name} : definition.events[index], given, arranged);
    return complaint ? std::optional(MessageObjection{ProblemCode::Type, *complaint}) : std::nullopt;
}

/// The names that a string expression can give, if that is known.
std::vector<std::string> namesGivenBy(const Definition& definition, const Node& expression,
                                      const Definition::Field& param) {
    if (expression.op == Op::Literal) {
        return {std::string(expression.literal.text())};
    }
    std::vector<std::string> names;
    if (param.enumeration >= 0) {
        std::ranges::transform(definition.enums[param.enumeration].values, std::back_inserter(names),
                               &Definition::Enumeration::Item::name);
    }
    return names;
}

/// An enum's value travels as its name, so two charts need only have that name in common. `send` must suit
/// the receiver in all else.
std::optional<MessageObjection> objectionToValuesOf(const Node& send, const Definition& sender,
                                                    const Program& receiver) {
    const Definition::Event& sent = sender.events[send.index];
    const Definition& definition = receiver.definition();
    std::optional<MessageObjection> doubt;
    for (std::size_t position = 0; position < sent.params.size(); ++position) {
        const Definition::Field& taken =
            *std::ranges::find(definition.events[receiver.findEvent(sent.name)].params,
                               sent.params[position].name, &Definition::Field::name);
        std::vector<std::string> foreign = namesGivenBy(sender, send.args[position], sent.params[position]);
        const bool hasKnownOnes = std::erase_if(foreign, [&](const std::string& name) {
                                      return definition.admits(taken, name);
                                  }) > 0;
        if (!foreign.empty()) {
            const std::string& enumName = definition.enums[taken.enumeration].name;
            doubt = {ProblemCode::Type,
                     phrase("its enum {} has no {} for the param {}; add that there", quote(enumName),
                            quote(foreign.front()), quote(taken.name)),
                     !hasKnownOnes};
            if (doubt->isCertain) {
                break;
            }
        }
    }
    return doubt;
}

class TemplateChecker {
public:
    explicit TemplateChecker(const WorldPlan& plan) : m_plan(plan) {}

    std::vector<TemplateProblem> check() {
        for (m_owner = 0; m_owner < std::ssize(m_plan.templates); ++m_owner) {
            checkDeclarations();
        }
        // Calls are read by the world's signatures.
        if (!m_problems.empty()) {
            return m_problems;
        }
        const RecipientFinder finder(m_plan);
        for (m_owner = 0; m_owner < std::ssize(m_plan.templates); ++m_owner) {
            forEachCodeOf(owner().definition(),
                          [&](const Node& code, const Definition::Transition* transition) {
                              forEachNode(code, [&](const Node& node) {
                                  checkTemplateName(node);
                                  if (const Node* recipient = recipientOf(node)) {
                                      checkMessage(node, finder.templatesOf(*recipient, m_owner, transition));
                                  }
                              });
                          });
        }
        return m_problems;
    }

private:
    const AgentTemplate& owner() const { return m_plan.templates[m_owner]; }

    void report(ProblemCode code, std::string message) {
        if (m_reported.emplace(m_owner, message).second) {
            m_problems.push_back({m_owner, code, std::move(message)});
        }
    }

    void checkDeclarations() {
        for (const Definition::HostFunction& declared : owner().definition().host) {
            const WorldFunction function = owner().functions[&declared - owner().definition().host.data()];
            if (function != WorldFunction::None && !fitsWorldFunction(declared, function)) {
                report(ProblemCode::Type, phrase("a world answers {} itself; declare it as {}, or rename it",
                                                 quote(declared.name), signatureOf(function)));
            }
        }
        if (owner().program->findEvent(undeliveredEventName) < 0) {
            return;
        }
        if (const auto objection = objectionTo({std::string(undeliveredEventName)}, *owner().program)) {
            report(objection->code, phrase("the world cannot send it 'undelivered': {}", objection->reason));
        }
    }

    void checkTemplateName(const Node& node) {
        const WorldFunction function = worldFunctionOf(node, owner());
        if (function != WorldFunction::Nearest && function != WorldFunction::Spawn) {
            return;
        }
        if (const Node& name = node.args.front();
            name.op == Op::Literal && m_plan.findTemplate(name.literal.text()) < 0) {
            report(ProblemCode::UnknownName, m_plan.unknownTemplateMessage(name.literal.text()));
        }
    }

    void checkMessage(const Node& send, const RecipientFinder::Templates& receivers) {
        const Definition::Event& sent = owner().definition().events[send.index];
        std::vector<std::pair<std::string_view, MessageObjection>> objections;
        for (const int receiver : receivers) {
            const AgentTemplate& receiving = m_plan.templates[receiver];
            // A chart may send itself a private event.
            if (receiver == m_owner) {
                continue;
            }
            std::optional<MessageObjection> objection = objectionTo(sent, *receiving.program);
            objection =
                objection ? objection : objectionToValuesOf(send, owner().definition(), *receiving.program);
            if (objection) {
                objections.emplace_back(receiving.name, std::move(*objection));
            }
        }
        const bool noneCanTakeIt =
            objections.size() == receivers.size() &&
            std::ranges::all_of(objections, [](const auto& each) { return each.second.isCertain; });
        for (const auto& [receiver, objection] : objections) {
            if (noneCanTakeIt) {
                report(objection.code, phrase("it sends {} to {}, which cannot take it: {}", quote(sent.name),
                                              quote(receiver), objection.reason));
            } else {
                report(ProblemCode::Surprise, phrase("it may send {} to {}, which cannot take it: {}",
                                                     quote(sent.name), quote(receiver), objection.reason));
            }
        }
    }

    const WorldPlan& m_plan;
    int m_owner = 0;
    std::vector<TemplateProblem> m_problems;
    std::set<std::pair<int, std::string>> m_reported;
};

} // namespace

std::vector<TemplateProblem> findTemplateProblems(const WorldPlan& plan) {
    return TemplateChecker(plan).check();
}

} // namespace statewick::inline worlds
