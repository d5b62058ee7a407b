#include "editor/debugger/event_keys.h"

#include "editor/debugger/run_control.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/stored_preferences.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>

#include <algorithm>

namespace statewick {
namespace {

/// One that types a character, or an arrow. The others belong to the window.
bool canBeBound(const QKeyEvent& event) {
    const bool isArrow = event.key() >= Qt::Key_Left && event.key() <= Qt::Key_Down;
    const bool isPlain = (event.modifiers() & ~(Qt::KeypadModifier | Qt::ShiftModifier)) == 0;
    return isPlain && (isArrow || (event.key() >= Qt::Key_Space && event.key() < Qt::Key_Escape));
}

/// Shows an event's key, and takes the next one that is pressed.
class EventKeyField : public QLineEdit {
public:
    EventKeyField(EventKeys& keys, std::string event) : m_keys(keys), m_event(std::move(event)) {
        setAccessibleName(EventKeys::tr("Key for %1").arg(toQString(m_event)));
        setPlaceholderText(EventKeys::tr("No key"));
        setReadOnly(true);
        const auto follow = [this] { setText(m_keys.keyNameOf(m_event)); };
        connect(&keys, &EventKeys::changed, this, follow);
        follow();
    }

protected:
    void keyPressEvent(QKeyEvent* pressed) override {
        if (pressed->key() == Qt::Key_Backspace || pressed->key() == Qt::Key_Delete) {
            m_keys.bind(m_event, 0);
        } else if (canBeBound(*pressed)) {
            m_keys.bind(m_event, pressed->key());
        } else {
            pressed->ignore();
        }
    }

private:
    EventKeys& m_keys;
    std::string m_event;
};

} // namespace

EventKeys::EventKeys(RunControl& simulator) : m_simulator(simulator) {
    connect(&simulator, &RunControl::changed, this, &EventKeys::load);
}

void EventKeys::listenTo(QWidget& widget) {
    widget.installEventFilter(this);
}

QString EventKeys::settingName() const {
    // The agent may have died while its dialog is open.
    return "eventKeys/" + toQString(m_loadedFor->definition().id).toUtf8().toHex();
}

void EventKeys::load() {
    if (!m_simulator.focus() || m_loadedFor == m_simulator.focus()->machine().sharedProgram()) {
        return;
    }
    m_loadedFor = m_simulator.focus()->machine().sharedProgram();
    m_events.clear();
    const QVariantMap stored = storedPreferences().value(settingName()).toMap();
    for (auto entry = stored.begin(); entry != stored.end(); ++entry) {
        m_events[entry.value().toInt()] = entry.key().toStdString();
    }
}

QString EventKeys::keyNameOf(const std::string& event) const {
    const auto found =
        std::ranges::find_if(m_events, [&](const auto& entry) { return entry.second == event; });
    return found == m_events.end() ? QString()
                                   : QKeySequence(found->first).toString(QKeySequence::NativeText);
}

void EventKeys::bind(const std::string& event, int key) {
    std::erase_if(m_events, [&](const auto& entry) { return entry.second == event; });
    if (key != 0) {
        m_events[key] = event;
    }
    QVariantMap stored;
    for (const auto& [bound, name] : m_events) {
        stored.insert(toQString(name), bound);
    }
    storedPreferences().setValue(settingName(), stored);
    emit changed();
}

void EventKeys::showDialog(QWidget& parent) {
    if (!m_simulator.focus()) {
        return;
    }
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins({});
    for (const Definition::Event& event : m_simulator.focus()->definition().events) {
        if (!event.isPrivate) {
            form->addRow(plainLabel(toQString(event.name)), new EventKeyField(*this, event.name));
        }
    }
    QDialog dialog(&parent);
    dialog.setWindowTitle(tr("Keys for Events"));
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidget(fields);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(plainLabel(tr("Click a field and press a key. Backspace clears it."), "muted"));
    column->addWidget(scroll);
    column->addWidget(buttons);
    dialog.resize(380, dialog.sizeHint().height());
    // So that a key can be pressed at once.
    if (auto* first = fields->findChild<QLineEdit*>()) {
        first->setFocus();
    }
    dialog.exec();
}

bool EventKeys::eventFilter(QObject* watched, QEvent* event) {
    const auto* pressed = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    const bool mayBeOurs = pressed && m_isListening && m_simulator.focus() && canBeBound(*pressed);
    const auto found = mayBeOurs ? m_events.find(pressed->key()) : m_events.end();
    if (found == m_events.end()) {
        return QObject::eventFilter(watched, event);
    }
    if (!pressed->isAutoRepeat()) {
        m_simulator.send(found->second);
    }
    return true;
}

} // namespace statewick
