// The part of GameMachine that moves time.
#include "core/base/phrase.h"
#include "core/runtime/game/game_machine.h"
#include "core/runtime/machine/frame_player.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>
#include <cmath>

namespace statewick {

template <bool IsRecorded>
struct GameMachine::DirectCalls {
    static constexpr bool isRecorded = IsRecorded;
    GameMachine& owner;

    void command(int function, std::span<const Value> arguments) const {
        (*std::get_if<HostFunctions::Command>(&owner.m_firstFunction[function]))(arguments);
    }
    Value query(int function, std::span<const Value> arguments) const {
        return (*std::get_if<HostFunctions::Query>(&owner.m_firstFunction[function]))(arguments);
    }
    bool hasHooks() const { return owner.hooks() == Hooks::All; }
};

STATEWICK_HOT_PATH void GameMachine::advance(std::int64_t milliseconds) {
    if (!FramePlayer(m_machine).isStillQuietFor(milliseconds)) [[unlikely]] {
        return advanceAfresh(milliseconds);
    }
    const auto length = static_cast<std::int32_t>(milliseconds);
    m_recorder ? playQuietFrame<true>(length) : playQuietFrame<false>(length);
}

template <bool IsRecorded>
void GameMachine::playQuietFrame(std::int32_t length) {
    const FramePlayer player(m_machine);
    FrameLog log(length);
    if (IsRecorded) {
        m_recorder->beginFrame(log);
    }
    const bool isOver = player.play(DirectCalls<IsRecorded>{*this}, log);
    // The game may have stopped the recording.
    if (IsRecorded && m_recorder) {
        m_recorder->endFrame(isOver);
    }
    if (!isOver) [[unlikely]] {
        player.handOver(log);
    }
    notifySubscribers();
}

STATEWICK_OUT_OF_LINE void GameMachine::advanceAfresh(std::int64_t milliseconds) {
    const bool isOverridden = m_extras.get() && !m_extras.get()->overrides.empty();
    if (!isOverridden && FramePlayer(m_machine).isQuietFor(milliseconds)) {
        return advance(milliseconds);
    }
    if (m_recorder) {
        m_recorder->wait(milliseconds);
    }
    m_machine.advanceBySteps(milliseconds);
    notifySubscribers();
}

void GameMachine::advanceSeconds(double seconds) {
    // Keeps sixty sixtieths of a second from adding up to 999 ms.
    constexpr double roundingSlack = 1e-6;
    const double exact = m_carriedMilliseconds + seconds * 1000;
    if (std::isnan(seconds) || seconds < 0 || exact > static_cast<double>(endOfTime)) {
        return refuse(phrase("time cannot advance by {} s", toLiteral(seconds)));
    }
    const double whole = (std::max)(0.0, std::floor(exact + roundingSlack));
    m_carriedMilliseconds = exact - whole;
    advance(static_cast<std::int64_t>(whole));
}

} // namespace statewick
