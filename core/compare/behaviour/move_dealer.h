#pragma once

#include "core/compare/behaviour/lockstep.h"

#include <random>

namespace statewick::inline comparing {

/// Makes up what a game does to two machines next, with values from around those that either one mentions.
class MoveDealer {
public:
    explicit MoveDealer(const Lockstep& game);

    /// The seed, some first answers and inputs, and the start.
    std::vector<Lockstep::Move> dealStart();
    /// Nothing if what came up cannot be done now.
    std::optional<Lockstep::Move> deal();
    std::size_t below(std::size_t count) { return m_random() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }

    /// Whether it also does what only one version has a word for. A scenario of that suits only one.
    bool usesOwnWords = false;

private:
    void learn(const Value& value);
    Value valueFor(std::size_t version, const Definition::Field& field);
    std::optional<Input> dealEvent(std::size_t version);
    std::optional<Input> dealAnswer(std::size_t version);
    std::optional<Input> dealSetting(std::size_t version);
    std::optional<Input> dealOutcome(std::size_t version);
    Input dealWait(std::size_t version);
    std::optional<Lockstep::Move> moveOf(std::size_t version, const std::optional<Input>& input) const;

    const Lockstep& m_game;
    std::mt19937 m_random;
    std::vector<double> m_numbers{0, 1};
    std::vector<std::string> m_texts{"", "other"};
    bool m_readsSender = false;
};

} // namespace statewick::inline comparing
