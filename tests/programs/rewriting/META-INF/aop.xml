<aspectj>
  <aspects><aspect name="Shouting"/></aspects>
  <weaver><include within="Greeter"/><include within="Shouting"/></weaver>
</aspectj>
