#include "core/export/foreign/scxml_names.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/script_writer.h"

namespace statewick::foreign {
namespace {

using NewNames = std::unordered_map<std::string, std::string>;

/// JavaScript's keywords, and the globals that SCXML or the export itself relies on.
constexpr std::string_view scxmlReservedWords =
    "arguments await break case catch class const continue debugger default delete do else enum eval export "
    "extends false finally for function if implements import in instanceof interface let new null package "
    "private protected public return static super switch this throw true try typeof var void while with "
    "yield "
    "undefined NaN Infinity Math Object String In game sendTo self nobody _event _name _sessionid "
    "_ioprocessors _x "
    "__proto__";

/// Names that are fine keep theirs, before any other is made up.
NewNames renamed(const std::vector<std::string>& names, DistinctNames& taken,
                 const std::function<std::string(const std::string&)>& spell) {
    NewNames newNames;
    std::vector<std::string> unfit;
    for (const std::string& name : names) {
        if (newNames.emplace(name, name).second && (spell(name) != name || !taken.reserve(name))) {
            unfit.push_back(name);
        }
    }
    for (const std::string& name : unfit) {
        newNames[name] = taken.take(spell(name));
    }
    return newNames;
}

void changeName(std::string& name, const std::string& newName, Conversion& conversion) {
    if (name != newName) {
        conversion.lose(rootState, phrase("{} is called {} in SCXML", quote(name), quote(newName)));
        name = newName;
    }
}

void renameDeclarationsForScxml(Definition& chart, Conversion& conversion) {
    std::vector<std::string*> places;
    const auto collect = [&](auto& declarations) {
        for (auto& declaration : declarations) {
            places.push_back(&declaration.name);
        }
    };
    const auto renameCollected = [&](DistinctNames& taken) {
        std::vector<std::string> names;
        names.reserve(places.size());
        for (const std::string* place : places) {
            names.push_back(*place);
        }
        const NewNames newNames =
            renamed(names, taken, [](const std::string& name) { return portableIdentifier(name); });
        for (std::string* place : std::exchange(places, {})) {
            changeName(*place, newNames.at(*place), conversion);
        }
    };
    DistinctNames globals;
    for (const std::string& word : split(scxmlReservedWords, ' ')) {
        globals.reserve(word);
    }
    for (const char* helper : ScriptWriter::helperNames) {
        globals.reserve(helper);
    }
    collect(chart.variables);
    collect(chart.constants);
    collect(chart.host);
    renameCollected(globals);

    DistinctNames params;
    collect(chart.params);
    for (Definition::Event& event : chart.events) {
        collect(event.params);
    }
    renameCollected(params);
}

} // namespace

NewNames renameForScxml(Definition& chart, Conversion& conversion) {
    renameDeclarationsForScxml(chart, conversion);
    std::vector<std::string*> patterns;
    for (Definition::Transition& transition : chart.transitions) {
        for (Definition::Trigger& trigger : transition.triggers) {
            if (trigger.kind == Definition::Trigger::Kind::Named) {
                patterns.push_back(&trigger.name);
            }
        }
    }
    // Part by part, so that a name still covers those that continue it.
    std::vector<std::string> parts;
    const auto collectParts = [&](const std::string& name) {
        std::ranges::move(split(name, '.'), std::back_inserter(parts));
    };
    for (const Definition::Event& event : chart.events) {
        collectParts(event.name);
    }
    for (const std::string* pattern : patterns) {
        collectParts(*pattern);
    }
    DistinctNames taken;
    const NewNames newParts =
        renamed(parts, taken, [](const std::string& part) { return portableWord(part, "-:"); });
    const auto newNameOf = [&](const std::string& name) {
        std::vector<std::string> spelled = split(name, '.');
        for (std::string& part : spelled) {
            part = newParts.at(part);
        }
        return join(spelled, ".");
    };
    NewNames newNames;
    for (Definition::Event& event : chart.events) {
        const std::string& newName = newNames[event.name] = newNameOf(event.name);
        changeName(event.name, newName, conversion);
    }
    for (std::string* pattern : patterns) {
        changeName(*pattern, newNameOf(*pattern), conversion);
    }
    return newNames;
}

} // namespace statewick::foreign
