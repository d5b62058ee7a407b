#pragma once

#include <QCoreApplication>
#include <QKeyEvent>
#include <QTimer>

#include <functional>

namespace statewick {

/// Calls a function once typing pauses, or sooner if a click or Undo comes first.
class TypingPause : public QTimer {
public:
    TypingPause(QObject* parent, std::function<void()> then) : QTimer(parent), m_then(std::move(then)) {
        setInterval(std::chrono::milliseconds(600));
        connect(this, &QTimer::timeout, this, &TypingPause::cutShort);
    }

    void await() {
        start();
        QCoreApplication::instance()->installEventFilter(this);
    }

    void cutShort() {
        if (isActive()) {
            stop();
            QCoreApplication::instance()->removeEventFilter(this);
            m_then();
        }
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        const auto* key =
            event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        if (event->type() == QEvent::MouseButtonPress || (key && key->matches(QKeySequence::Undo))) {
            cutShort();
        }
        return false;
    }

private:
    std::function<void()> m_then;
};

} // namespace statewick
