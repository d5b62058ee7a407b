#pragma once

#include "core/search/input_alphabet.h"
#include "core/search/successor_generator.h"
#include "core/verify/abstraction/choice_tree.h"
#include "core/verify/abstraction/value_ranges.h"

namespace statewick::abstraction {

/// A chart with its code taken out. Each guard and block has become one call of the host, so the real step
/// function still picks transitions and enters states, while the host works the code out on intervals.
struct Skeleton {
    /// What one of those calls stands for.
    struct Piece {
        enum class Kind : std::uint8_t { Block, Condition, Guard, Delay, Weight };

        Kind kind;
        /// Null for the guard of a transition that only has a cooldown.
        const Node* code;
        int transition = -1;
    };

    /// An event that the game may send, and the sources of the transitions that listen to it.
    struct GameEvent {
        Event event;
        std::vector<Value> params;
        std::vector<StateIndex> listeners = {};
        /// Whether it is worth sending even where nothing listens, since a rule or a guard may notice.
        bool isAlwaysNoticed = false;
    };

    explicit Skeleton(std::shared_ptr<const Program> chart);

    /// Whether the timer of `first` is sure to come before that of `second` while both run.
    bool comesBefore(int first, int second) const;

    std::shared_ptr<const Program> original;
    const Definition& definition;
    search::ConeOfInfluence cone;
    search::Ticking ticking;
    ValueRanges ranges;
    std::vector<Piece> pieces;
    std::unique_ptr<const Program> program;
    std::vector<GameEvent> gameEvents;
    /// For each transition, its delay if it is an `after` that is always the same.
    std::vector<std::optional<double>> fixedDelays;
};

/// The conditions of a chart's rules.
std::vector<const Node*> conditionsOfRules(const Definition& definition);

} // namespace statewick::abstraction
