// How a simulator follows the wall clock.
#include "editor/debugger/simulator.h"

#include <algorithm>

namespace statewick {

void Simulator::halt() {
    m_frames.stop();
    m_drive = Drive::Still;
    m_driveBeforePause = Drive::Still;
}

void Simulator::setDrive(Drive drive) {
    halt();
    if (isOn() && drive != Drive::Still && !m_session->pauseReason().empty()) {
        // The rest of the paused call may hold another breakpoint.
        m_driveBeforePause = drive;
        return carryOn();
    }
    if (isOn() && drive != Drive::Still && simulation().machine().status() == Status::Running) {
        m_drive = drive;
        m_notice.clear();
        m_session->branch();
        m_sinceLastFrame.start();
        m_frames.start();
    }
    publish();
}

void Simulator::playFrame() {
    // After a stall, catching up all at once would only stall again.
    constexpr qint64 longestFrame = 100;
    m_owed += static_cast<double>(std::min(m_sinceLastFrame.restart(), longestFrame)) * m_speed;
    while (m_drive == Drive::Autoplaying && m_owed > 0) {
        const Input input = m_autoplayer.next(simulation());
        m_owed -= static_cast<double>(input.amount);
        apply(input);
    }
    if (const auto whole = static_cast<std::int64_t>(m_owed); m_drive == Drive::Playing && whole > 0) {
        m_owed -= static_cast<double>(whole);
        apply(Input::wait(whole));
    }
    if (m_drive == Drive::Playing && !simulation().machine().queue().empty()) {
        apply(Input::step());
    }
    publish();
}

} // namespace statewick
