#include "core/link/recording_reader.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick::inline linking {

RecordingReader::RecordingReader(std::shared_ptr<const Program> program)
    : m_rehearsal(std::move(program)), m_runner(m_rehearsal, {}, {.failed = [this](const Error& failure) {
                                                    // A fault is in the log already.
                                                    if (m_isOnAnExpectation) {
                                                        part(failure.message);
                                                    }
                                                }}) {
    // A single line can ask for days of ticks.
    constexpr std::int64_t mostStopsInAPiece = 200'000;
    m_rehearsal.setReporting({.hasCalls = false, .hasAllFaults = false});
    m_rehearsal.onInput = [this](const Input& input) { m_piece.inputs.push_back(input); };
    m_rehearsal.tracker().onStop = [this](const Stop&) { return ++m_stops > mostStopsInAPiece; };
}

void RecordingReader::part(const std::string& difference) {
    m_piece.inputs.push_back(Input::failure(phrase("out of step"), difference));
    m_piece.hasParted = true;
    m_awaitsCheckpoint = true;
}

RecordingReader::Piece RecordingReader::read(std::string_view lines) {
    m_stops = 0;
    for (const std::string& line : split(lines, '\n')) {
        m_awaitsCheckpoint = m_awaitsCheckpoint && !line.starts_with("checkpoint ");
        if (m_awaitsCheckpoint) {
            continue;
        }
        const std::size_t before = m_piece.inputs.size();
        m_isOnAnExpectation = line.starts_with("expect ");
        const std::optional<Error> error = m_runner.runLine(line);
        if (m_rehearsal.machine().isPaused()) {
            m_piece.inputs.resize(before);
            m_rehearsal.returnTo(Simulation(m_rehearsal.machine().sharedProgram()).snapshot());
            part(phrase("the game did too much at once to follow"));
        } else if (error) {
            part(error->message);
        }
    }
    return std::exchange(m_piece, {});
}

} // namespace statewick::inline linking
