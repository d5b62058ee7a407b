#pragma once

#include <functional>
#include <memory>
#include <utility>

namespace statewick {

/// The game's handle on one run of a task. Its copies are alike, and may outlive the machine.
class Task {
public:
    // Each is ignored unless the task is running.
    void succeed() const { finish(true); }
    void fail() const { finish(false); }
    /// `listener` is called if the machine stops wanting the task, and replaces an earlier one.
    void onCancel(std::function<void()> listener) const {
        if (isRunning()) {
            m_run->cancelled = std::move(listener);
        }
    }

    bool isRunning() const { return m_run && m_run->finished; }

private:
    friend class GameMachine;

    struct Run {
        std::function<void(bool succeeded)> finished;
        std::function<void()> cancelled = {};
    };

    /// Ends it, and gives its callbacks, so that a listener which holds the handle keeps nothing alive.
    Run end() const { return std::exchange(*m_run, Run()); }

    void finish(bool succeeded) const {
        if (isRunning()) {
            end().finished(succeeded);
        }
    }

    std::shared_ptr<Run> m_run;
};

} // namespace statewick
