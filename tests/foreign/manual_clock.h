#pragma once

#include <QAbstractEventDispatcher>
#include <QCoreApplication>

#include <algorithm>
#include <vector>

namespace statewick::test {

/// A thread's event dispatcher whose timers fire only when it is told that time has passed.
class ManualClock : public QAbstractEventDispatcher {
public:
    /// Delivers posted events until there are none.
    void settle() {
        do {
            m_isWoken = false;
            QCoreApplication::sendPostedEvents();
        } while (m_isWoken);
    }

    void advance(qint64 milliseconds) {
        const qint64 end = m_now + milliseconds;
        for (auto next = earliest(); next != m_timers.end() && next->due <= end; next = earliest()) {
            const Timer timer = *next;
            m_timers.erase(next);
            m_now = timer.due;
            QTimerEvent event(timer.id);
            QCoreApplication::sendEvent(timer.owner, &event);
            settle();
        }
        m_now = end;
    }

    void registerTimer(int id, qint64 interval, Qt::TimerType /*type*/, QObject* owner) override {
        m_timers.push_back({id, m_now + interval, owner});
    }
    bool unregisterTimer(int id) override {
        std::erase_if(m_timers, [id](const Timer& timer) { return timer.id == id; });
        return true;
    }
    bool unregisterTimers(QObject* owner) override {
        std::erase_if(m_timers, [owner](const Timer& timer) { return timer.owner == owner; });
        return true;
    }
    void wakeUp() override { m_isWoken = true; }

    bool processEvents(QEventLoop::ProcessEventsFlags /*flags*/) override { return false; }
    void registerSocketNotifier(QSocketNotifier* /*notifier*/) override {}
    void unregisterSocketNotifier(QSocketNotifier* /*notifier*/) override {}
    QList<TimerInfo> registeredTimers(QObject* /*owner*/) const override { return {}; }
    int remainingTime(int /*id*/) override { return -1; }
    void interrupt() override {}

private:
    struct Timer {
        int id;
        qint64 due;
        QObject* owner;
    };

    std::vector<Timer>::iterator earliest() { return std::ranges::min_element(m_timers, {}, &Timer::due); }

    std::vector<Timer> m_timers;
    qint64 m_now = 0;
    bool m_isWoken = false;
};

} // namespace statewick::test
