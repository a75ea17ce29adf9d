package document

import "reflect"

// Clone copies a value with all that its exported fields point to, so that [Decode] or a caller
// can change the copy alone. The value must hold no cycle.
func Clone[T any](value T) T {
	unshare(reflect.ValueOf(&value).Elem())
	return value
}

// unshare replaces every pointer, slice and map in a value with a copy.
func unshare(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Struct:
		for i := range value.NumField() {
			unshare(value.Field(i))
		}
	case !value.CanSet() || value.IsZero() || value.Type() == nodeType:
	case kind == reflect.Pointer:
		value.Set(cloned(value.Elem()).Addr())
	case kind == reflect.Interface:
		value.Set(cloned(value.Elem()))
	case kind == reflect.Map:
		fresh := reflect.MakeMapWithSize(value.Type(), value.Len())
		for key, entry := range value.Seq2() {
			fresh.SetMapIndex(key, cloned(entry))
		}
		value.Set(fresh)
	case kind == reflect.Slice:
		value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		fallthrough
	case kind == reflect.Array:
		for i := range value.Len() {
			unshare(value.Index(i))
		}
	}
}

func cloned(value reflect.Value) reflect.Value {
	fresh := reflect.New(value.Type()).Elem()
	fresh.Set(value)
	unshare(fresh)
	return fresh
}
