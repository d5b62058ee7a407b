#include "core/chart/code_places.h"

#include "core/chart/edits/state_edits.h"

#include <algorithm>
#include <span>

namespace statewick::inline charts {
namespace {

template <class Owner>
struct CodeKey {
    std::string_view key;
    std::string Owner::*field;
};

constexpr CodeKey<State> stateCodeKeys[] = {{"entry", &State::entry},
                                            {"exit", &State::exit},
                                            {"tick", &State::tick},
                                            {"leaveIf", &State::leaveIf},
                                            {"task", &State::task}};

constexpr CodeKey<Declaration> guardCodeKeys[] = {{"is", &Declaration::code}};
constexpr CodeKey<Declaration> actionCodeKeys[] = {{"do", &Declaration::code}};

std::span<const CodeKey<State>> codeKeys(const State&, const Element&) {
    return stateCodeKeys;
}

std::array<CodeKey<Transition>, 5> codeKeys(const Transition& transition, const Element&) {
    return {{{transition.delayKey(), &Transition::after},
             {"if", &Transition::guard},
             {"do", &Transition::action},
             {"weight", &Transition::weight},
             {"cooldown", &Transition::cooldown}}};
}

std::span<const CodeKey<Declaration>> codeKeys(const Declaration&, const Element& element) {
    if (element.declarationKind < DeclarationKind::Guard) {
        return {};
    }
    return element.declarationKind == DeclarationKind::Guard ? guardCodeKeys : actionCodeKeys;
}

std::vector<CodeKey<Rule>> codeKeys(const Rule& rule, const Element&) {
    std::vector<CodeKey<Rule>> keys{{"while", &Rule::whileCondition}};
    if (rule.kind && rule.kind != RuleKind::Handled) {
        keys.push_back({wordFor(*rule.kind), &Rule::subject});
    }
    return keys;
}

template <class Owner>
void visitOwnCode(const Owner& owner, const Element& element, const CodeVisitor& visit) {
    for (const auto& [key, field] : codeKeys(owner, element)) {
        if (!(owner.*field).empty()) {
            visit({element, std::string(key)}, owner.*field, codeKindOf(key).value_or(CodeKind::Expression));
        }
    }
}

template <class Owner>
std::optional<std::string> ownCode(const Owner* owner, const Place& place) {
    if (!owner) {
        return std::nullopt;
    }
    for (const auto& [key, field] : codeKeys(*owner, place.element)) {
        if (key == place.key) {
            return owner->*field;
        }
    }
    return std::nullopt;
}

template <class Owner>
void setOwnCode(Owner& owner, const Place& place, const std::string& code) {
    for (const auto& [key, field] : codeKeys(owner, place.element)) {
        if (key == place.key) {
            owner.*field = code;
        }
    }
}

template <class Item>
const Item* itemOrNull(const std::vector<Item>& items, int index) {
    return std::cmp_less(index, items.size()) ? &items[index] : nullptr;
}

} // namespace

std::optional<CodeKind> codeKindOf(std::string_view key) {
    constexpr std::string_view blocks[] = {"entry", "exit", "tick", "do"};
    constexpr std::string_view expressions[] = {"leaveIf", "after",    "if",    "weight",   "is",
                                                "while",   "always",   "never", "possible", "alwaysPossible",
                                                "every",   "cooldown", "task",  "with"};
    if (std::ranges::count(blocks, key) > 0) {
        return CodeKind::Block;
    }
    return std::ranges::count(expressions, key) > 0 ? std::optional(CodeKind::Expression) : std::nullopt;
}

void visitCode(const ChartIndex& index, const CodeVisitor& visit) {
    const Chart& chart = index.chart();
    for (StateIndex state = 1; state < index.tree().size(); ++state) {
        const Element element = Element::state(index.state(state).id);
        visitOwnCode(index.state(state), element, visit);
        int item = 0;
        for (const Setting& setting : index.state(state).with) {
            visit({element, "with", item++}, setting.code, CodeKind::Expression);
        }
    }
    for (const Shared<Transition>& transition : *chart.transitions) {
        visitOwnCode(*transition, Element::transition(transition->id), visit);
    }
    for (const DeclarationKind kind : {DeclarationKind::Guard, DeclarationKind::Action}) {
        int position = 0;
        for (const Declaration& declaration : chart.declared(kind)) {
            visitOwnCode(declaration, Element::declaration(kind, position++), visit);
        }
    }
    int position = 0;
    for (const Rule& rule : *chart.rules) {
        visitOwnCode(rule, Element::rule(position++), visit);
    }
}

std::optional<std::string> codeAt(const ChartIndex& index, const Place& place) {
    const Element& element = place.element;
    switch (element.kind) {
    case Element::Kind::State:
        if (const State* state = index.findState(element.id); state && place.key == "with") {
            const Setting* setting = itemOrNull(state->with, place.item);
            return setting ? std::optional(setting->code) : std::nullopt;
        }
        return ownCode(index.findState(element.id), place);
    case Element::Kind::Transition:
        return ownCode(index.findTransition(element.id), place);
    case Element::Kind::Declaration:
        return ownCode(itemOrNull(index.chart().declared(element.declarationKind), element.index), place);
    case Element::Kind::Rule:
        return ownCode(itemOrNull(*index.chart().rules, element.index), place);
    default:
        return std::nullopt;
    }
}

Chart withCodeAt(const ChartIndex& index, const std::vector<std::pair<Place, std::string>>& changes) {
    Chart chart = index.chart();
    for (const auto& [place, code] : changes) {
        const Element& element = place.element;
        if (codeAt(index, place).value_or(code) == code) {
            continue;
        }
        if (place.key == "with") {
            editState(chart, index, index.indexOf(element.id)).with[place.item].code = code;
        } else if (element.kind == Element::Kind::State) {
            setOwnCode(editState(chart, index, index.indexOf(element.id)), place, code);
        } else if (element.kind == Element::Kind::Transition) {
            setOwnCode(chart.transitions.edit()[index.positionOf(element.id)].edit(), place, code);
        } else if (element.kind == Element::Kind::Declaration) {
            setOwnCode(chart.editDeclared(element.declarationKind)[element.index], place, code);
        } else {
            setOwnCode(chart.rules.edit()[element.index], place, code);
        }
    }
    return chart;
}

} // namespace statewick::inline charts
