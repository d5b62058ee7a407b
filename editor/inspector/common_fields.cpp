#include "editor/inspector/common_fields.h"

#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/state_edits.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

References pathsInside(const ChartIndex& index, const Compilation& compiled, const Id& scope) {
    const StateTree& tree = index.tree();
    const StateIndex holder = std::max(index.indexOf(scope), rootState);
    References paths;
    for (StateIndex state = holder + 1; state < tree.end(holder); ++state) {
        paths.push_back(tree.path(state));
    }
    for (StateIndex state = rootState; std::cmp_less(state, compiled.states.size()); ++state) {
        const Part& part = compiled.parts[compiled.states[state].part];
        if (!part.scopes.empty() && tree.isAtOrInside(index.indexOf(part.anchor.id), holder)) {
            paths.push_back(compiled.definition.tree.path(state));
        }
    }
    return paths;
}

QString chipText(const ChartIndex& index, const std::string& reference) {
    const StateIndex state = index.resolveSource(reference);
    if (state == noState) {
        return toQString(reference);
    }
    QString name = toQString(index.tree().shortestReference(state));
    if (!wildcardScope(reference)) {
        return name;
    }
    return state == rootState ? QObject::tr("Any state") : QObject::tr("Any state in %1").arg(name);
}

} // namespace

void addStateChips(ChartForm& form, const LiveCheck& check, const Form::Field& field,
                   const Binding<References>& binding, const std::function<Id()>& scope,
                   const QString& whenEmpty, const std::function<References()>& extras) {
    const ChartDocument& document = form.document();
    const auto describe = [&document](const std::string& reference) {
        return chipText(document.index(), reference);
    };
    const auto offers = [&document, &check, binding, scope, extras, describe] {
        References paths = extras ? extras() : References();
        std::ranges::move(pathsInside(document.index(), check.latest(), scope ? scope() : Id()),
                          std::back_inserter(paths));
        QSet<QString> taken;
        for (const std::string& reference : binding.get()) {
            taken.insert(describe(reference));
        }
        std::erase_if(paths, [&](const std::string& path) { return taken.contains(describe(path)); });
        return paths;
    };
    form.addChips(field, binding, offers, describe, whenEmpty);
}

void addNoteField(ChartForm& form, const Binding<std::string>& note) {
    form.addText({QObject::tr("Note"), "note"}, Form::Text::Prose, note);
}

void addColourField(ChartForm& form, const std::vector<Id>& ids) {
    const ChartDocument& document = form.document();
    const auto get = [&document, ids] {
        const Placements& layout = document.chart().layout;
        const std::string first = placementIn(layout, ids.front()).colour;
        const auto isAlike = [&](const Id& id) { return placementIn(layout, id).colour == first; };
        return std::ranges::all_of(ids, isAlike) ? std::optional(first) : std::nullopt;
    };
    const auto set = [&document, ids](const std::optional<std::string>& colour) {
        return withColour(document.chart(), std::unordered_set<Id>(ids.begin(), ids.end()),
                          colour.value_or(""));
    };
    form.addColours({QObject::tr("Colour"), {}}, {get, set});
}

void addUnknownKeys(ChartForm& form, const Binding<Json::Object>& unknown, std::optional<int> param) {
    const auto keys = [unknown] {
        References names;
        std::ranges::transform(unknown.get(), std::back_inserter(names), &Json::Member::key);
        return names;
    };
    const auto keepOnly = [unknown](const References& kept) {
        Json::Object members = unknown.get();
        std::erase_if(members, [&](const Json::Member& member) {
            return std::ranges::find(kept, member.key) == kept.end();
        });
        return unknown.set(members);
    };
    const auto hasAny = [unknown] { return !unknown.get().empty(); };
    form.addChips({QObject::tr("Unknown keys, kept on saving"), {}, {}, hasAny, param}, {keys, keepOnly}, {},
                  toQString, {});
}

Subject<State> stateSubject(ChartDocument& document, const Id& id) {
    const auto read = [&document, id] {
        const State* state = document.index().findState(id);
        return state ? *state : State();
    };
    const auto write = [&document, id](const State& state) {
        return state.id == id ? updateState(document.index(), state) : document.chart();
    };
    return {read, write};
}

} // namespace statewick
