#include "tests/foreign/qt_player.h"

#ifdef QT_SCXML_LIB

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "tests/foreign/manual_clock.h"
#include "tests/support/scratch_files.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QScxmlDataModel>
#include <QScxmlStateMachine>
#include <QThread>
#include <QXmlStreamReader>

#include <fmt/format.h>

namespace statewick::test {
namespace {

QVariant variantOf(const Json& json) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(toText(json))).toVariant();
}

Json jsonOfVariant(const QVariant& variant) {
    return parseJson(QJsonDocument(QJsonArray{QJsonValue::fromVariant(variant)}).toJson().toStdString())
        ->root.items()
        .front();
}

/// The path in the chart of each state of the document, by its id.
QHash<QString, QString> pathsById(const std::string& scxml) {
    QHash<QString, QString> paths;
    QStringList names;
    QXmlStreamReader reader(QByteArray::fromStdString(scxml));
    while (!reader.atEnd()) {
        reader.readNext();
        const QXmlStreamAttributes attributes = reader.attributes();
        if (reader.isStartElement()) {
            const bool isState = QStringList{"state", "parallel", "final"}.contains(reader.name()) &&
                                 !attributes.hasAttribute("statewick:chart");
            const QString id = attributes.value("id").toString();
            const QString name = attributes.hasAttribute("statewick:name")
                                     ? attributes.value("statewick:name").toString()
                                     : id;
            names.append(isState ? name + '/' : QString());
            paths.insert(id, names.join(QString()).chopped(isState ? 1 : 0));
        } else if (reader.isEndElement()) {
            names.removeLast();
        }
    }
    return paths;
}

/// With a `game` that answers from `answers`, and notes each command as JSON in `calls`.
std::string withRecordingGame(const std::string& scxml, const Definition& definition) {
    std::vector<std::string> functions{"sendTo: record('sendTo')"};
    for (const Definition::HostFunction& function : definition.host) {
        functions.push_back(function.result
                                ? fmt::format("{0}: function () {{ return answers.{0}; }}", function.name)
                                : fmt::format("{0}: record('{0}')", function.name));
    }
    const std::string stock = "<data id=\"game\" expr=\"({})\"";
    if (scxml.find(stock) == std::string::npos) {
        return scxml;
    }
    return replaced(scxml, stock,
                    fmt::format("<data id=\"answers\"/><data id=\"calls\" expr=\"''\"/>"
                                "<data id=\"record\" expr=\"(name => (...all) => "
                                "{{ calls += (calls ? ',' : '') + JSON.stringify([name].concat(all)); }})\"/>"
                                "<data id=\"game\" expr=\"({{{}}})\"",
                                join(functions, ", ")));
}

Json lineOfQtMachine(QScxmlStateMachine& machine, const Definition& definition,
                     const QHash<QString, QString>& paths) {
    QScxmlDataModel& data = *machine.dataModel();
    Json active = Json::Array();
    for (const QString& id : machine.activeStateNames()) {
        active.append(paths.value(id).toStdString());
    }
    Json variables = Json::Object();
    for (const Definition::Field& variable : definition.variables) {
        variables.add(variable.name,
                      jsonOfVariant(data.scxmlProperty(QString::fromStdString(variable.name))));
    }
    const Json calls = parseJson('[' + data.scxmlProperty("calls").toString().toStdString() + ']')->root;
    if (data.hasScxmlProperty("calls")) {
        data.setScxmlProperty("calls", QString(""), {});
    }
    return Json::Object{
        {"active", active}, {"vars", variables}, {"calls", calls}, {"ended", !machine.isRunning()}};
}

Json::Array playOnClock(const std::string& scxml, const Bout& bout, ManualClock& clock) {
    QBuffer file;
    file.setData(QByteArray::fromStdString(withRecordingGame(scxml, bout.definition)));
    file.open(QIODevice::ReadOnly);
    const std::unique_ptr<QScxmlStateMachine> machine(QScxmlStateMachine::fromData(&file));
    if (!machine->parseErrors().isEmpty()) {
        return {machine->parseErrors().front().toString().toStdString()};
    }
    const QHash<QString, QString> paths = pathsById(scxml);
    Json::Array lines;
    for (const Json& step : bout.steps) {
        const QVariant answers = variantOf(*step.find("answers"));
        if (lines.empty()) {
            machine->setInitialValues({{"answers", answers}});
            machine->start();
        } else if (machine->dataModel()->hasScxmlProperty("answers")) {
            machine->dataModel()->setScxmlProperty("answers", answers, {});
        }
        if (const Json* event = step.find("send")) {
            machine->submitEvent(QString::fromStdString(event->text()), variantOf(*step.find("params")));
        }
        clock.settle();
        clock.advance(step.find("wait") ? step.find("wait")->toInt().value_or(0) : 0);
        lines.push_back(lineOfQtMachine(*machine, bout.definition, paths));
    }
    return lines;
}

} // namespace

bool hasQtScxml() {
    return true;
}

Json::Array playInQt(const std::string& scxml, const Bout& bout) {
    Json::Array lines;
    auto* clock = new ManualClock;
    const std::unique_ptr<QThread> thread(QThread::create([&] { lines = playOnClock(scxml, bout, *clock); }));
    thread->setEventDispatcher(clock);
    thread->start();
    thread->wait();
    return lines;
}

} // namespace statewick::test

#else

bool statewick::test::hasQtScxml() {
    return false;
}

statewick::Json::Array statewick::test::playInQt(const std::string& /*scxml*/, const Bout& /*bout*/) {
    return {};
}

#endif
