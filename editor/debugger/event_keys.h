#pragma once

#include <QObject>

#include <map>
#include <memory>
#include <string>

class QWidget;

namespace statewick {

class Program;
class RunControl;

/// Keys that send events, to play a chart in real time. They are remembered for each chart.
class EventKeys : public QObject {
    Q_OBJECT

public:
    explicit EventKeys(RunControl& simulator);

    /// Makes the bound keys send their events while this widget has the focus.
    void listenTo(QWidget& widget);
    /// Turned off while the chart is being edited, when the canvas needs the keys.
    void setListening(bool isListening) { m_isListening = isListening; }

    /// The name of the key that sends the event. Empty if it has none.
    QString keyNameOf(const std::string& event) const;
    /// Makes `key` send this event and no other. A key of 0 removes the binding.
    void bind(const std::string& event, int key);
    void showDialog(QWidget& parent);

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString settingName() const;
    void load();

    RunControl& m_simulator;
    std::shared_ptr<const Program> m_loadedFor;
    std::map<int, std::string> m_events;
    bool m_isListening = true;
};

} // namespace statewick
