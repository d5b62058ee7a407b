#pragma once

#include "core/link/linked_game.h"
#include "core/link/recording_reader.h"

namespace statewick::inline linking {

/// Turns the lines of one watched machine into what its session has to do.
class FollowedRun {
public:
    struct Update {
        /// Whether these inputs begin another session.
        bool isAfresh = false;
        /// Whether the game has moved to another version of the chart before them.
        bool isEdited = false;
        std::vector<Input> inputs = {};
        bool hasParted = false;
    };

    Update read(const std::shared_ptr<const LinkedChart>& chart, std::string_view lines, bool isWhole);

    /// Both only after a read.
    const std::shared_ptr<const Program>& program() const { return m_chart->program; }
    std::int64_t now() const { return m_reader->view().clock(); }

private:
    std::shared_ptr<const LinkedChart> m_chart;
    std::optional<RecordingReader> m_reader;
};

} // namespace statewick::inline linking
