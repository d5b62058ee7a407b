#include "core/chart/usages.h"

#include "core/chart/code_places.h"
#include "core/chart/enum_uses.h"
#include "core/chart/placeholders.h"
#include "core/expr/mentions.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

class UsageFinder {
public:
    UsageFinder(const ChartIndex& index, OtherCharts others) : m_index(index), m_others(others) {}

    std::vector<Place> ofState(StateIndex wanted) {
        const StateTree& tree = m_index.tree();
        for (StateIndex position = rootState; position < tree.size(); ++position) {
            const State& state = m_index.state(position);
            const auto isInside = [&](StateIndex holder) {
                return [&tree, wanted, holder](const std::string& reference) {
                    return holder != noState && tree.findInside(reference, holder).unique() == wanted;
                };
            };
            searchList(Element::state(state.id), "initial", state.initial, isInside(position));
            searchList(Element::state(state.id), "default", state.historyDefault,
                       isInside(tree.parent(position)));
        }
        const auto means = [&](std::string_view reference) {
            return m_index.resolveSource(reference) == wanted;
        };
        const auto awaits = [&](std::string_view event) {
            return event.starts_with(doneEventPrefix) && means(event.substr(doneEventPrefix.size()));
        };
        for (const Shared<Transition>& transition : *m_index.chart().transitions) {
            const Element element = Element::transition(transition->id);
            searchList(element, "from", transition->from, means);
            searchList(element, "except", transition->except, means);
            searchList(element, "to", transition->to, means);
            searchList(element, "on", transition->on, awaits);
        }
        searchCode(Mention::Kind::State, tree.name(wanted),
                   [&](const Mention& mention) { return means(mention.name); });
        return std::move(m_found);
    }

    std::vector<Place> ofDeclaration(DeclarationKind kind, const std::string& name) {
        const bool isEvent = kind == DeclarationKind::Event;
        if (isEvent) {
            searchListeners(name);
        }
        searchCode(isEvent ? Mention::Kind::Event : Mention::Kind::Declaration, name,
                   [&name](const Mention& mention) { return mention.name == name; });
        if (kind == DeclarationKind::Enum) {
            Chart visited = m_index.chart();
            visitFieldsOfType(visited, name,
                              [this](const Place& place, const Declaration&) { m_found.push_back(place); });
        } else if (kind == DeclarationKind::Variable || kind == DeclarationKind::Constant) {
            searchTextsAndVariants(name);
        } else if (kind == DeclarationKind::Host) {
            int position = 0;
            for (const Declaration& command : m_index.chart().declared(kind)) {
                searchList(Element::declaration(kind, position++), "changes", command.changes,
                           [&name](const std::string& query) { return query == name; });
            }
        }
        return std::move(m_found);
    }

    std::vector<Place> ofValue(const std::string& enumName, const std::string& value) {
        searchCode(Mention::Kind::EnumValue, value, [&](const Mention& mention) {
            return mention.event == enumName && mention.name == value;
        });
        Chart visited = m_index.chart();
        visitValuesOfType(visited, m_others, enumName, [&](const Place& place, const Json& json) {
            if (json == Json(value)) {
                m_found.push_back(place);
            }
        });
        return std::move(m_found);
    }

private:
    template <class Matches>
    void searchList(const Element& element, const char* key, const std::vector<std::string>& items,
                    const Matches& matches) {
        for (int item = 0; std::cmp_less(item, items.size()); ++item) {
            if (matches(items[item])) {
                m_found.push_back({element, key, item});
            }
        }
    }

    void searchListeners(const std::string& event) {
        for (const Shared<Transition>& transition : *m_index.chart().transitions) {
            searchList(Element::transition(transition->id), "on", transition->on,
                       [&event](const std::string& pattern) { return coversEvent(pattern, event); });
        }
        int position = 0;
        for (const Rule& rule : *m_index.chart().rules) {
            if (rule.kind == RuleKind::Handled && rule.subject == event) {
                m_found.push_back({Element::rule(position), "handled"});
            }
            ++position;
        }
    }

    void searchTextsAndVariants(const std::string& name) {
        for (Placeholder& placeholder : findPlaceholders(m_index.chart(), m_others)) {
            if (placeholder.name == name) {
                m_found.push_back(std::move(placeholder.place));
            }
        }
        int position = 0;
        for (const Variant& variant : *m_index.chart().variants) {
            const auto member = std::ranges::find(variant.values, name, &Json::Member::key);
            if (member != variant.values.end()) {
                m_found.push_back({Element::variant(position), "values",
                                   static_cast<int>(member - variant.values.begin())});
            }
            ++position;
        }
    }

    void searchCode(Mention::Kind wanted, const std::string& name,
                    const std::function<bool(const Mention&)>& matches) {
        const ElapsedTakes elapsed = whatElapsedTakes(m_index.chart(), m_others);
        visitCode(m_index, [&](Place place, const std::string& code, CodeKind kind) {
            // Most code need not be parsed. Only an escape can hide a name.
            if (code.find(name) == std::string::npos && code.find('\\') == std::string::npos) {
                return;
            }
            for (const Mention& mention : findMentions(code, kind, elapsed)) {
                if (mention.kind == wanted && matches(mention)) {
                    place.offset = mention.span.begin;
                    m_found.push_back(place);
                }
            }
        });
    }

    const ChartIndex& m_index;
    OtherCharts m_others;
    std::vector<Place> m_found;
};

} // namespace

std::vector<Place> findUsages(const ChartIndex& index, const Element& element, OtherCharts others) {
    if (element.kind == Element::Kind::State && index.findState(element.id)) {
        return UsageFinder(index, others).ofState(index.indexOf(element.id));
    }
    const std::vector<Declaration>& declared = index.chart().declared(element.declarationKind);
    if (element.kind == Element::Kind::Declaration && std::cmp_less(element.index, declared.size())) {
        return UsageFinder(index, others)
            .ofDeclaration(element.declarationKind, declared[element.index].name);
    }
    return {};
}

std::vector<Place> findUsagesOfValue(const ChartIndex& index, const Element& enumeration, int value,
                                     OtherCharts others) {
    const Declaration& declared = index.chart().declared(DeclarationKind::Enum)[enumeration.index];
    return UsageFinder(index, others).ofValue(declared.name, declared.params[value].name);
}

} // namespace statewick::inline charts
