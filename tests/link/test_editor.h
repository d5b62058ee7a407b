#pragma once

#include "core/link/game_hub.h"
#include "core/link/recording_reader.h"

namespace statewick::test {

/// The editor's end of the link, without a window. It follows the first game.
class TestEditor : public GameHub::Listener {
public:
    /// Aborts if it cannot listen.
    explicit TestEditor(const GameHub::Options& options = {.port = 0});

    int port() const { return m_hub->port(); }
    /// Null if there is none.
    LinkedGame* game() { return m_hub->games().empty() ? nullptr : m_hub->games().front(); }
    /// Polls until this is true, or for a long time. Returns whether it is.
    bool waitFor(const std::function<bool()>& isTrue);

    /// 0 if the game has no machine of that name.
    int numberOf(std::string_view machine);
    /// The paths of its leaves, as the game has listed them.
    std::string listedStatesOf(std::string_view machine);
    /// Whether a condition holds of the watched machine, as it was played here.
    bool holds(const std::string& condition) const;

    /// All the lines of the watched machine since it last sent the whole.
    std::string lines;
    bool hasParted = false;
    std::vector<int> hits;
    /// Each is the losses and then the error, joined.
    std::vector<std::string> reloads;
    std::vector<std::string> recordingsOfFaults;
    /// One for each game that has left or was turned away.
    std::vector<std::string> troubles;

private:
    void recorded(LinkedGame& game, std::string_view more, bool isWhole) override;
    void hit(LinkedGame& /*game*/, int machine) override { hits.push_back(machine); }
    void faulted(LinkedGame& /*game*/, int /*machine*/, std::string_view recording) override {
        recordingsOfFaults.emplace_back(recording);
    }
    void reloaded(LinkedGame& game, const std::vector<std::string>& losses,
                  const std::string& error) override;
    void left(LinkedGame& /*game*/, const std::string& trouble) override { troubles.push_back(trouble); }

    std::unique_ptr<GameHub> m_hub;
    std::optional<RecordingReader> m_reader;
};

/// Calls `poll` until `isTrue`, or for a long time. Returns whether it is.
bool pollUntil(const std::function<void()>& poll, const std::function<bool()>& isTrue);

} // namespace statewick::test
