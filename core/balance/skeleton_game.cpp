#include "core/balance/skeleton_game.h"

#include "core/base/phrase.h"
#include "core/chart/edits/state_edits.h"
#include "core/world/world_functions.h"

#include <map>
#include <set>

namespace statewick::inline balancing {
namespace {

class SkeletonMaker {
public:
    SkeletonMaker(bool isWorld, std::string name) : m_isWorld(isWorld), m_chart(newChart(std::move(name))) {
        State playing;
        playing.id = randomId();
        playing.name = "Playing";
        playing.rests = true;
        m_chart.root.edit().children.emplace_back(std::move(playing));
        m_chart.note =
            phrase("Stands in for the game. Give each transition what its command does, and add those "
                   "that change the variables or call the commands.");
    }

    Chart take() { return std::move(m_chart); }

    void addPartnersOf(const Definition& tested) {
        for (const Definition::HostFunction& function : tested.host) {
            if (function.isTask || (m_isWorld && worldFunctionNamed(function.name) != WorldFunction::None)) {
                continue;
            }
            if (!function.result) {
                addEvent(tested, function);
            } else if (function.params.empty()) {
                addVariable(tested, function.name, *function.result);
            }
        }
        std::set<int> tuned;
        for (const Definition::Variant& variant : tested.variants) {
            for (const auto& setting : variant.variables) {
                tuned.insert(setting.first);
            }
        }
        for (int index = 0; index < std::ssize(tested.variables); ++index) {
            const Definition::Field& variable = tested.variables[index];
            // A partner would override a variant and a world's setup, and a copy's own variable has no plain
            // name.
            if (variable.input == InputKind::Always && !tuned.contains(index) &&
                !(m_isWorld && variable.isInferredInput) && variable.name.find('.') == std::string::npos) {
                addVariable(tested, variable.name, variable);
            }
        }
        for (const Definition::Event& event : tested.events) {
            if (!m_isWorld && !event.isPrivate && event.name.find('.') == std::string::npos &&
                m_names.insert(event.name).second) {
                m_chart.editDeclared(DeclarationKind::Host)
                    .push_back({.name = event.name, .params = paramsLike(tested, event.params)});
            }
        }
    }

private:
    Declaration declarationLike(const Definition& tested, const std::string& name,
                                const Definition::Field& field) {
        const auto written = [](const std::optional<Value>& value) {
            return value ? std::optional(toJson(*value)) : std::nullopt;
        };
        Declaration declared{
            name, {}, field.type, written(field.value), written(field.min), written(field.max)};
        if (field.enumeration >= 0) {
            const Definition::Enumeration& enumeration = tested.enums[field.enumeration];
            declared.enumName = enumeration.name;
            if (m_names.insert(enumeration.name).second) {
                Declaration& added =
                    m_chart.editDeclared(DeclarationKind::Enum).emplace_back(Declaration{enumeration.name});
                for (const Definition::Enumeration::Item& item : enumeration.values) {
                    added.params.push_back({item.name});
                }
            }
        }
        return declared;
    }

    std::vector<Declaration> paramsLike(const Definition& tested,
                                        const std::vector<Definition::Field>& params) {
        std::vector<Declaration> declared;
        declared.reserve(params.size());
        for (const Definition::Field& param : params) {
            declared.push_back(declarationLike(tested, param.name, param));
        }
        return declared;
    }

    void addVariable(const Definition& tested, const std::string& name, const Definition::Field& field) {
        if (m_names.insert(name).second) {
            Declaration declared = declarationLike(tested, name, field);
            declared.id = randomId();
            m_chart.editDeclared(DeclarationKind::Variable).push_back(std::move(declared));
        }
    }

    void addEvent(const Definition& tested, const Definition::HostFunction& command) {
        if (!m_events.insert(command.name).second) {
            return;
        }
        // Events must agree on the type of a param's name, and commands need not.
        std::vector<Declaration> params = paramsLike(tested, command.params);
        std::erase_if(params, [this](const Declaration& param) {
            return m_paramTypes.try_emplace(param.name, param.typeName()).first->second != param.typeName();
        });
        m_chart.editDeclared(DeclarationKind::Event)
            .push_back({.name = command.name, .params = std::move(params)});
        Transition transition;
        transition.id = randomId();
        transition.from = {"Playing"};
        transition.on = {command.name};
        m_chart.transitions.edit().emplace_back(std::move(transition));
    }

    bool m_isWorld;
    Chart m_chart;
    std::set<std::string> m_names;
    std::set<std::string> m_events;
    std::map<std::string, std::string> m_paramTypes;
};

} // namespace

Chart skeletonGameFor(std::span<const Definition* const> tested, bool isWorld, std::string name) {
    SkeletonMaker maker(isWorld, std::move(name));
    for (const Definition* each : tested) {
        maker.addPartnersOf(*each);
    }
    return maker.take();
}

} // namespace statewick::inline balancing
