#include "core/compile/compilation.h"

#include "core/base/phrase.h"
#include "core/chart/label.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::string listOfStates(const References& references) {
    constexpr std::size_t shown = 4;
    const auto count = static_cast<std::ptrdiff_t>(std::min(references.size(), shown));
    return join({references.begin(), references.begin() + count}, ", ") +
           (references.size() > shown ? ", …" : "");
}

} // namespace

std::string describeWritten(const Transition& transition) {
    std::string ends = listOfStates(transition.from);
    if (transition.pop || !transition.to.empty()) {
        ends += " → " + (transition.to.empty() ? phrase("(back)") : listOfStates(transition.to));
    }
    if (!transition.on.empty()) {
        return phrase("transition {} on {}", ends, eventListText(transition.on));
    }
    return transition.after.empty() ? phrase("transition {}", ends)
           : transition.repeats     ? phrase("transition {} every {}", ends, transition.after)
                                    : phrase("transition {} after {}", ends, transition.after);
}

std::string describeElement(const Chart& chart, const Element& element) {
    if (element.kind == Element::Kind::Declaration) {
        return fmt::format("{} {}", phraseOf(nounFor(element.declarationKind)),
                           chart.declared(element.declarationKind)[element.index].name);
    }
    if (element.kind == Element::Kind::Variant) {
        return phrase("variant {}", (*chart.variants)[element.index].name);
    }
    return element.kind == Element::Kind::Rule ? phrase("rule {}", element.index + 1) : phrase("chart");
}

bool Compilation::has(Severity severity) const {
    return std::ranges::find(problems, severity, &Problem::severity) != problems.end();
}

void Compilation::report(ProblemCode code, const Origin& origin, Place place, std::string message,
                         Clue clue) {
    std::string where = describeElement(files[origin.file].chart, origin.element);
    add({code, std::move(where), std::move(message), std::move(place), std::move(clue)}, origin);
}

void Compilation::report(ProblemCode code, const StateOrigin& origin, Place place, std::string message,
                         Clue clue) {
    const auto state = static_cast<StateIndex>(&origin - states.data());
    std::string where = state == rootState ? phrase("chart") : definition.tree.path(state);
    add({code, std::move(where), std::move(message), std::move(place), std::move(clue)}, origin);
}

void Compilation::report(ProblemCode code, const TransitionOrigin& origin, Place place, std::string message,
                         Clue clue) {
    add({code, describeWritten(*origin.written), std::move(message), std::move(place), std::move(clue)},
        origin);
}

void Compilation::add(Problem problem, const Origin& origin) {
    const Element& element = origin.element;
    // A chart that is included twice would otherwise report each of its mistakes twice.
    const std::string identity =
        fmt::format("{} {} {} {} {} {} {}", origin.file, element.kind == Element::Kind::Variant, element.id,
                    wordFor(element.declarationKind), element.index, problem.place.key, problem.message);
    if (!m_reported.insert(identity).second) {
        return;
    }
    const ChartFile& file = files[origin.file];
    problem.file = file.path;
    problem.place.element = element;
    problem.isInOwnFile = origin.file == 0;
    problem.anchor = problem.isInOwnFile ? element : parts[origin.part].anchor;
    if (file.source) {
        const bool isAboutKey = problem.code == ProblemCode::UnknownKey;
        problem.position =
            isAboutKey ? file.source->locateKey(problem.place) : file.source->locate(problem.place);
    }
    problems.push_back(std::move(problem));
}

} // namespace statewick::inline analysis
