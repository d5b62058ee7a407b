extends RefCounted
## The link's transport over TCP. Nothing in it waits, not even for a host's name to be looked up.

const USUAL_HOST: String = "127.0.0.1"
const USUAL_PORT: int = 7945

var _host: String
var _port: int
var _peer := StreamPeerTCP.new()
var _lookup: int = IP.RESOLVER_INVALID_ID
var _is_connected: bool = false


func _init(host: String = USUAL_HOST, port: int = USUAL_PORT) -> void:
	_host = host
	_port = port


func open() -> void:
	if _host.is_valid_ip_address():
		_peer.connect_to_host(_host, _port)
	else:
		# The editor listens on IPv4, where a name such as localhost may give IPv6 first.
		_lookup = IP.resolve_hostname_queue_item(_host, IP.TYPE_IPV4)


## The bytes that have come, or null once the connection has failed or closed.
func read() -> Variant:
	if _lookup != IP.RESOLVER_INVALID_ID:
		if IP.get_resolve_item_status(_lookup) == IP.RESOLVER_STATUS_WAITING:
			return PackedByteArray()
		_dial_what_was_found()
	_peer.poll()
	if _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		return PackedByteArray()
	if _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return null
	if not _is_connected:
		_is_connected = true
		_peer.set_no_delay(true)
	var count := _peer.get_available_bytes()
	if count <= 0:
		return PackedByteArray()
	var result := _peer.get_partial_data(count)
	return result[1] if result[0] == OK else null


## Returns how many of the bytes it took.
func write(bytes: PackedByteArray) -> int:
	if not _is_connected or _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return 0
	var result := _peer.put_partial_data(bytes)
	return result[1] if result[0] == OK else 0


func close() -> void:
	_end_lookup()
	_is_connected = false
	_peer.disconnect_from_host()


func _dial_what_was_found() -> void:
	var is_found := IP.get_resolve_item_status(_lookup) == IP.RESOLVER_STATUS_DONE
	var address := IP.get_resolve_item_address(_lookup) if is_found else ""
	_end_lookup()
	if address.is_valid_ip_address():
		_peer.connect_to_host(address, _port)


func _end_lookup() -> void:
	if _lookup != IP.RESOLVER_INVALID_ID:
		IP.erase_resolve_item(_lookup)
		_lookup = IP.RESOLVER_INVALID_ID
