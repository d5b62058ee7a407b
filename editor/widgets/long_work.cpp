#include "editor/widgets/long_work.h"

#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QEventLoop>
#include <QKeyEvent>
#include <QLabel>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QThreadPool>
#include <QTimer>

#include <future>

namespace statewick {
namespace {

/// Keeps what is typed while the dialog has the keyboard, for where it was meant to go.
class TypeAhead : public QObject {
public:
    void replay() const {
        for (const std::unique_ptr<QKeyEvent>& key : m_keys) {
            if (m_target) {
                QCoreApplication::postEvent(m_target, key->clone());
            }
        }
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
        if (!key || key->key() == Qt::Key_Escape) {
            return false;
        }
        // On a canvas, a held key would go on moving things long after it was let go.
        if (!key->isAutoRepeat()) {
            m_keys.emplace_back(key->clone());
        }
        return true;
    }

private:
    QPointer<QWidget> m_target = QApplication::focusWidget();
    std::vector<std::unique_ptr<QKeyEvent>> m_keys;
};

bool waitUnderDialog(QWidget& parent, const QString& title, const WorkProgress& progress,
                     const std::future<void>& end) {
    TypeAhead typeAhead;
    QDialog dialog(&parent);
    dialog.installEventFilter(&typeAhead);
    dialog.setObjectName(progressDialogName);
    dialog.setWindowTitle(QCoreApplication::translate("LongWork", "Statewick"));
    dialog.setMinimumWidth(340);
    QProgressBar* bar = thinProgressBar(title);
    auto* cancel = new QPushButton(QCoreApplication::translate("LongWork", "Cancel"));
    // Esc cancels. A space or Enter that was meant for a field must not.
    cancel->setFocusPolicy(Qt::NoFocus);
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins(18, 16, 18, 14);
    column->setSpacing(12);
    column->addWidget(plainLabel(title));
    column->addWidget(bar);
    column->addWidget(cancel, 0, Qt::AlignRight);

    QTimer poll;
    bool wasActive = true;
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    const auto close = [&] {
        wasActive = QApplication::activeWindow() != nullptr;
        dialog.accept();
    };
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        showProgress(*bar, progress);
        if (end.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            poll.stop();
            // On a busy machine the keyboard may still be on its way to the dialog, and would be lost with
            // it.
            QMetaObject::invokeMethod(&dialog, close, Qt::QueuedConnection);
        }
    });
    poll.start(progressPollTime);
    const bool isDone = dialog.exec() == QDialog::Accepted;
    poll.stop();
    // Not every platform hands the keyboard back.
    if (wasActive) {
        parent.activateWindow();
        // Outside a loop of its own, Qt would free the menu whose command is waiting here.
        QEventLoop oneTurn;
        QTimer::singleShot(0, &oneTurn, &QEventLoop::quit);
        oneTurn.exec(QEventLoop::ExcludeUserInputEvents);
    }
    if (isDone) {
        typeAhead.replay();
    }
    return isDone;
}

} // namespace

QThreadPool& poolForLongWork() {
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(8);
        return made;
    }();
    return *pool;
}

QProgressBar* thinProgressBar(const QString& accessibleName) {
    auto* bar = new QProgressBar;
    bar->setAccessibleName(accessibleName);
    bar->setTextVisible(false);
    bar->setFixedHeight(6);
    bar->setStyleSheet(
        QStringLiteral("QProgressBar { border: none; border-radius: 3px; background: %1; }"
                       "QProgressBar::chunk { border-radius: 3px; background: palette(highlight); }")
            .arg(translucent(theme().mutedText, 0.25).name(QColor::HexArgb)));
    return bar;
}

void showProgress(QProgressBar& bar, const WorkProgress& progress) {
    bar.setMaximum(progress.isCounted() ? 100 : 0);
    bar.setValue(progress.percent());
}

bool waitForWork(QWidget& parent, const QString& title, std::function<void(WorkProgress&)> work) {
    const auto progress = std::make_shared<WorkProgress>();
    const auto task =
        std::make_shared<std::packaged_task<void()>>([progress, work = std::move(work)] { work(*progress); });
    std::future<void> end = task->get_future();
    poolForLongWork().start([task] { (*task)(); });
    if (end.wait_for(quietWorkTime) != std::future_status::ready &&
        !waitUnderDialog(parent, title, *progress, end)) {
        progress->cancel();
        return false;
    }
    end.get();
    return true;
}

} // namespace statewick
