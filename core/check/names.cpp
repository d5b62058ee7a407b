#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/chart/event_patterns.h"
#include "core/check/code_walk.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::inline analysis {
namespace {

/// For each declared event, whether some transition listens for it.
std::vector<bool> eventsListenedFor(const Definition& definition) {
    std::unordered_set<std::string_view> patterns;
    bool listensToAll = false;
    for (const Definition::Transition& transition : definition.transitions) {
        for (const Definition::Trigger& trigger : transition.triggers) {
            patterns.insert(trigger.name);
            listensToAll = listensToAll || trigger.kind == Definition::Trigger::Kind::Any;
        }
    }
    const auto isListenedTo = [&](std::string_view pattern) { return patterns.contains(pattern); };
    std::vector<bool> listened;
    for (const Definition::Event& event : definition.events) {
        listened.push_back(listensToAll || std::ranges::any_of(patternsCovering(event.name), isListenedTo));
    }
    return listened;
}

void markUsedEvents(Compilation& compilation) {
    std::vector<DeclarationOrigin>& events = compilation.declared(DeclarationKind::Event);
    const std::vector<bool> isListenedFor = eventsListenedFor(compilation.definition);
    std::unordered_set<std::string_view> inRules;
    for (const Definition::Rule& rule : compilation.definition.rules) {
        inRules.insert(rule.event);
    }
    for (std::size_t index = 0; index < events.size(); ++index) {
        const auto isInARule = [&](std::string_view pattern) { return inRules.contains(pattern); };
        events[index].isUsed = isListenedFor[index] ||
                               std::ranges::any_of(patternsCovering(events[index].written->name), isInARule);
    }
    forEachCode(compilation, [&](const Code& code, const Origin&, const char*) {
        forEachNode(code.tree, [&](const Node& node) {
            if (node.op == Op::Raise || node.op == Op::Send) {
                events[node.index].isUsed = true;
            }
        });
    });
}

} // namespace

void findSimilarNames(Compilation& compilation) {
    std::unordered_map<std::string, std::string_view> firstSpelling;
    for (const DeclarationOrigin& event : compilation.declared(DeclarationKind::Event)) {
        std::string plain = lowerCaseAscii(event.written->name);
        std::erase_if(
            plain, [](char byte) { return std::string_view("_-. ").find(byte) != std::string_view::npos; });
        const auto [first, isNew] = firstSpelling.try_emplace(std::move(plain), event.written->name);
        if (!isNew) {
            compilation.report(
                ProblemCode::SimilarNames, event, atKey("name"),
                phrase(
                    "{} and {} are different events, but look like one; keep one, or name them further apart",
                    quote(first->second), quote(event.written->name)),
                {.other = std::string(first->second)});
        }
    }
}

void findUnusedDeclarations(Compilation& compilation) {
    if (compilation.isModule()) {
        return;
    }
    markUsedEvents(compilation);
    for (const DeclarationKind kind : declarationKinds) {
        for (const DeclarationOrigin& origin : compilation.declared(kind)) {
            // What another file declares may be for its other users.
            if (origin.isUsed || origin.file != 0) {
                continue;
            }
            const bool isWritable = kind == DeclarationKind::Event || isIdentifier(origin.written->name);
            compilation.report(ProblemCode::Unused, origin, atKey("name"),
                               phrase("nothing uses the {} {}; {}", phraseOf(nounFor(kind)),
                                      quote(origin.written->name),
                                      isWritable ? phrase("use it, or remove it")
                                                 : phrase("to use it, name it with letters, digits and _")));
        }
    }
}

void findUnhandledEvents(Compilation& compilation) {
    if (compilation.isModule()) {
        return;
    }
    const std::vector<Definition::Event>& events = compilation.definition.events;
    std::vector<bool> isSent(events.size());
    forEachCode(compilation, [&](const Code& code, const auto& origin, const char*) {
        // A named action that nothing calls sends nothing.
        if constexpr (std::is_same_v<decltype(origin), const DeclarationOrigin&>) {
            if (!origin.isUsed) {
                return;
            }
        }
        forEachNode(code.tree, [&](const Node& node) {
            if (node.op == Op::Raise || (node.op == Op::Send && (node.args.back().op == Op::Absent ||
                                                                 node.args.back().op == Op::Self))) {
                isSent[node.index] = true;
            }
        });
    });
    const std::vector<bool> isListenedFor = eventsListenedFor(compilation.definition);
    for (std::size_t index = 0; index < events.size(); ++index) {
        const DeclarationOrigin& origin = compilation.declared(DeclarationKind::Event)[index];
        // An included chart may tell of something that this includer has no use for.
        if (events[index].isPrivate && isSent[index] && !isListenedFor[index] &&
            compilation.parts[origin.part].scopes.empty()) {
            compilation.report(
                ProblemCode::UnhandledEvent, origin, atKey("name"),
                phrase("the chart sends itself {}, but no transition takes it; add one, or stop sending it",
                       quote(events[index].name)));
        }
    }
}

void findUnmarkedInputs(Compilation& compilation) {
    if (compilation.isModule()) {
        return;
    }
    std::unordered_set<std::string_view> marked;
    for (const ChartFile& file : compilation.files) {
        for (const Declaration& variable : file.chart.declared(DeclarationKind::Variable)) {
            if (variable.input != InputKind::None &&
                (!variable.isLocal || &file == compilation.files.data())) {
                marked.insert(variable.name);
            }
        }
    }
    std::size_t index = 0;
    for (const DeclarationOrigin& origin : compilation.declared(DeclarationKind::Variable)) {
        // Another file's variable may be written by its other users.
        if (compilation.definition.variables[index++].input != InputKind::None && origin.file == 0 &&
            !marked.contains(origin.written->name)) {
            compilation.report(ProblemCode::UnmarkedInput, origin, atKey("name"),
                               phrase("the chart reads {} and never changes it; mark it as an input if the "
                                      "game sets it, or make it a constant",
                                      quote(origin.written->name)));
        }
    }
}

} // namespace statewick::inline analysis
